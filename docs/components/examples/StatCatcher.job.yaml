components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
    statistics: true
  stats: {type: StatCatcher}
  pick:
    type: Map
    from: stats
    outputs:
      main:
        columns: {origin: row.origin, event: row.event, outcome: row.outcome, rows: row.rows}
  show: {type: LogRow, from: pick, format: csv}
