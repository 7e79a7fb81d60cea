components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  few: {type: FilterColumns, from: sales, keep: [region, quarter]}
  listed: {type: Denormalize, from: few, columns: [quarter], separator: +, distinct: true}
  show: {type: LogRow, from: listed, format: csv}
