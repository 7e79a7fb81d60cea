components:
  people:
    type: FixedFlowInput
    schema: {street: string, phone: string}
    rows: [[Main St, (030) 12-34], [Station St, null]]
  tidy:
    type: Replace
    from: people
    rules:
      - {columns: street, search: St, with: Street, match: word}
      - {columns: phone, search: '\D', match: regex}
  show: {type: LogRow, from: tidy, format: csv}
