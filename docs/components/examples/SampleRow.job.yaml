components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  some: {type: SampleRow, from: sales, rows: "1,3.."}
  show: {type: LogRow, from: some, format: csv}
