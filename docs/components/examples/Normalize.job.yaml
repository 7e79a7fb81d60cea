components:
  posts:
    type: FixedFlowInput
    schema: {id: int, tags: string}
    rows: [[1, "java, etl"], [2, null]]
  tags: {type: Normalize, from: posts, column: tags, trim: true}
  show: {type: LogRow, from: tags, format: csv}
