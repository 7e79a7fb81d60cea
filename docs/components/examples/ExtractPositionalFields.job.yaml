components:
  orders:
    type: FixedFlowInput
    schema: {id: int, text: string}
    rows:
      - [1, 'pen  002']
  fields:
    type: ExtractPositionalFields
    from: orders
    column: text
    widths: 5,3
    fields: {sku: string, quantity: int}
  show:
    type: LogRow
    from: fields
