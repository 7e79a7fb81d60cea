components:
  orders:
    type: FixedFlowInput
    schema: {id: int, text: string}
    rows:
      - [1, 'pen x 2']
  fields:
    type: ExtractRegexFields
    from: orders
    column: text
    regex: (\w+) x (\d+)
    fields: {sku: string, quantity: int}
  show:
    type: LogRow
    from: fields
