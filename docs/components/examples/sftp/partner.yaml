host: sftp.example.org
user: etl
password: ${env:SFTP_PASSWORD}
