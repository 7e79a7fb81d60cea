components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  sorted: {type: SortRow, from: sales, by: [quarter, amount desc]}
  show: {type: LogRow, from: sorted, format: csv}
