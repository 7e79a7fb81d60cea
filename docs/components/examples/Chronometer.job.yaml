components:
  start: {type: Chronometer}
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  stop: {type: Chronometer, after: sales, since: "${start.TIME}", caption: reading}
