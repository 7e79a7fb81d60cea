# Needs the server of sftp/partner.yaml.
components:
  send:
    type: SftpPut
    server: partner
    source: data/sales.csv
    destination: exchange
