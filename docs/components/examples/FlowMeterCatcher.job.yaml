components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  north: {type: FilterRow, from: sales, condition: 'same(row.region, "north")'}
  kept: {type: FlowMeter, from: north}
  dropped: {type: FlowMeter, from: north.else}
  counts: {type: FlowMeterCatcher}
  pick:
    type: Map
    from: counts
    outputs:
      main:
        columns: {name: row.name, rows: row.rows}
  show: {type: LogRow, from: pick, format: csv}
