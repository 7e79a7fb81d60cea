components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  both: {type: Replicate, from: sales}
  copy: {type: FileOutputDelimited, from: both, path: out/sales.csv}
  show: {type: LogRow, from: both, format: csv}
