components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  totals:
    type: AggregateRow
    from: sales
    groupBy: [region]
    aggregates: {sales: count(), total: sum(amount)}
  show: {type: LogRow, from: totals, format: csv}
