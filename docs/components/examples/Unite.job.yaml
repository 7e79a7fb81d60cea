components:
  old:
    type: FixedFlowInput
    schema: {name: string}
    rows: [[Ada]]
  recent:
    type: FixedFlowInput
    schema: {name: string}
    rows: [[Bruno], [Chen]]
  all: {type: Unite, from: [old, recent]}
  show: {type: LogRow, from: all, format: csv}
