components:
  people: {type: FixedFlowInput, schema: {name: string}, rows: [[Ada], [Bruno]]}
  kept: {type: HashOutput, from: people}
  again: {type: HashInput, after: kept, name: kept, schema: {name: string}}
  show: {type: LogRow, from: again, format: csv}
