# Needs the server of mail/office.yaml.
components:
  report:
    type: SendMail
    server: office
    sender: etl@example.org
    to: sales@example.org
    subject: Sales of ${dateformat(yyyy-MM-dd,-1,DAY)}
    message: The figures are attached.
    attachments: data/sales.csv
