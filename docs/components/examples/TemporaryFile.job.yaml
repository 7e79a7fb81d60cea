components:
  scratch: {type: TemporaryFile, suffix: .csv}
  rows: {type: RowGenerator, after: scratch, schema: {id: int key}}
  out: {type: FileOutputDelimited, from: rows, path: "${scratch.FILEPATH}"}
