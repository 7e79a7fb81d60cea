components:
  orders:
    type: FixedFlowInput
    schema: {id: int, text: string}
    rows:
      - [1, '<order><item sku="pen" quantity="2"/><item sku="ink" quantity="1"/></order>']
  fields:
    type: ExtractXmlFields
    from: orders
    column: text
    loop: /order/item
    fields: {sku: string, quantity: int}
  show:
    type: LogRow
    from: fields
