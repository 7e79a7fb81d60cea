components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  first: {type: UniqRow, from: sales, keys: [region, quarter]}
  show: {type: LogRow, from: first, format: csv}
  repeated: {type: LogRow, from: first.duplicates, format: csv}
