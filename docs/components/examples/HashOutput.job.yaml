components:
  sizes: {type: FixedFlowInput, schema: {rows: int}, rows: [[1], [2]]}
  some: {type: RowGenerator, forEach: sizes, rows: "${sizes.rows}", schema: {id: int key}}
  all: {type: HashOutput, from: some, append: true}
  again: {type: HashInput, after: sizes, name: all}
  show: {type: LogRow, from: again, format: csv}
