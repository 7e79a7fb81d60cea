components:
  items:
    type: FileInputJson
    path: data/orders.json
    loop: $.orders[*].items[*]
    schema:
      order_id: {type: int, source: ../id}
      customer: {type: string, source: ../customer.name}
      sku: string
      price: decimal(8,2)
  show:
    type: LogRow
    from: items
