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
    type: Map
    from: sales
    lookups:
      regions: {keys: {code: row.region}}
    outputs:
      main:
        columns:
          id: row.id
          manager: regions.manager
          cents: {type: long, value: row.amount.movePointRight(2)}
  show: {type: LogRow, from: joined, format: csv}
