components:
  raw:
    type: FixedFlowInput
    schema: {placed: string, price: string}
    rows: [[01/03/2026, "12,50"], [30/02/2026, "1,00"]]
  typed:
    type: ConvertType
    from: raw
    decimalSeparator: ","
    columns:
      placed: {type: date, pattern: dd/MM/yyyy}
      price: decimal(8,2)
  show: {type: LogRow, from: typed, format: csv}
  bad: {type: LogRow, from: typed.reject, format: csv}
