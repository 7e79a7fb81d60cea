components:
  people:
    type: FixedFlowInput
    schema: {name: string, born: date}
    rows: [[Ada, 1990-04-01], [Bruno, null]]
  show: {type: LogRow, from: people, format: csv}
