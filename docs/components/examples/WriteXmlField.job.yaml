components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  packed:
    type: WriteXmlField
    from: sales
    target: xml
    loop: /sale
    columns: [quarter, amount]
    paths: {quarter: "@quarter"}
    keep: [id]
  show:
    type: LogRow
    from: packed
