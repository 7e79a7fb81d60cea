components:
  settings:
    type: FixedFlowInput
    schema: {key: string, value: string}
    rows: [[city, Zürich], [last run, 2026-01-31]]
  out:
    type: FileOutputProperties
    from: settings
    path: out/state.properties
  text:
    type: FileInputFullRow
    after: out
    path: out/state.properties
  show:
    type: LogRow
    from: text
