host: smtp.example.org
user: etl
password: ${env:MAIL_PASSWORD}
