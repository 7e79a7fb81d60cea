job: daily
description: >-
  Checks and loads each file of an inbox, keeps its bad rows, archives it, and mails a summary.
  A file leaves the inbox only after its rows have committed.
components:
  start:
    type: Prejob
  # Stands in for whoever sends the files.
  deliver:
    type: FileCopy
    after: start
    source: ${project}/data/*.csv
    destination: ${work}/inbox
    replace: true
  files:
    type: FileList
    directory: ${work}/inbox
    masks: readings-*.csv
  read:
    type: FileInputDelimited
    forEach: files
    path: ${files.path}
    dieOnError: true
    schema: {meter: string, taken: string, kwh: string}
  checked:
    type: ConvertType
    from: read
    columns: {meter: string(5) key, taken: timestamp key, kwh: "decimal(8,2) required"}
  readings:
    type: JdbcTableOutput
    from: checked
    connection: {url: "jdbc:h2:${work}/meters"}
    table: readings
    actionOnTable: createIfNotExists
    actionOnData: upsert
  bad_rows:
    type: FileOutputDelimited
    from: checked.reject
    path: ${work}/rejects/${files.name}
  archive:
    type: FileArchive
    after: readings
    source: ${files.path}
    target: ${work}/archive/${files.name}.gz
    replace: true
  remove:
    type: FileDelete
    after: archive
    path: ${files.path}
  counts:
    type: IterateToFlow
    forEach: files
    schema: {file: string, loaded: long, rejected: long}
    values:
      file: globals.files.name
      loaded: globals.readings.NB_LINE
      rejected: globals.checked.NB_LINE_REJECTED
  summary:
    type: FileOutputDelimited
    from: counts
    path: ${work}/summary.csv
  show:
    type: LogRow
    from: counts
  mail:
    type: SendMail
    after: summary
    when: "!context.mailTo.isEmpty()"
    server: relay
    sender: etl@example.org
    to: ${mailTo}
    subject: "Meter readings of ${dateformat(yyyy-MM-dd)}: ${summary.NB_LINE} files"
    message: The summary is attached.
    attachments: ${work}/summary.csv
layout:
  start: [72, 56]
  deliver: [320, 56]
  files: [72, 240]
  read: [320, 240]
  checked: [488, 240]
  readings: [680, 240]
  bad_rows: [680, 360]
  archive: [936, 240]
  remove: [1184, 240]
  counts: [72, 544]
  summary: [320, 544]
  show: [320, 664]
  mail: [568, 544]
