components:
  orders:
    type: FixedFlowInput
    schema: {id: int, text: string}
    rows:
      - [1, 'pen/2']
  fields:
    type: ExtractDelimitedFields
    from: orders
    column: text
    separator: /
    fields: {sku: string, quantity: int}
  show:
    type: LogRow
    from: fields
