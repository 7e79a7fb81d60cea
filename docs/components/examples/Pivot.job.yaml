components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  wide:
    type: Pivot
    from: sales
    groupBy: [region]
    pivot: quarter
    columns: {first: Q1, second: Q2}
    aggregate: sum(amount)
  show: {type: LogRow, from: wide, format: csv}
