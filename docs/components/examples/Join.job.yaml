components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  regions:
    type: FixedFlowInput
    schema: {code: string, manager: string}
    rows: [[north, Ada]]
  joined:
    type: Join
    from: sales
    lookups:
      regions: {keys: {code: region}, join: inner}
  show: {type: LogRow, from: joined, format: csv}
  orphans: {type: LogRow, from: joined.unmatched, format: csv}
