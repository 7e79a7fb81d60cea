components:
  wide:
    type: FixedFlowInput
    schema: {region: string, q1: int, q2: int}
    rows: [[north, 150, 95], [south, 80, null]]
  long:
    type: SplitRow
    from: wide
    schema: {region: string, quarter: int, amount: int}
    rows:
      - {region: row.region, quarter: 1, amount: row.q1}
      - {region: row.region, quarter: 2, amount: row.q2}
  show: {type: LogRow, from: long, format: csv}
