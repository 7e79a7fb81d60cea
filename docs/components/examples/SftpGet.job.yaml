# Needs the server of sftp/partner.yaml.
components:
  fetch:
    type: SftpGet
    server: partner
    source: exchange/*.csv
    destination: out
