components:
  settings:
    type: FileInputProperties
    path: data/report.properties
  show:
    type: LogRow
    from: settings
