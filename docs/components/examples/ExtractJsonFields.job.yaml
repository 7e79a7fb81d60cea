components:
  orders:
    type: FixedFlowInput
    schema: {id: int, text: string}
    rows:
      - [1, '{"items": [{"sku": "pen", "quantity": 2}, {"sku": "ink", "quantity": 1}]}']
  fields:
    type: ExtractJsonFields
    from: orders
    column: text
    loop: $.items[*]
    fields: {sku: string, quantity: int}
  show:
    type: LogRow
    from: fields
