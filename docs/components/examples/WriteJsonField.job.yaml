components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  packed:
    type: WriteJsonField
    from: sales
    target: sales
    columns: [quarter, amount]
    groupBy: [region]
  show:
    type: LogRow
    from: packed
