components:
  items:
    type: FileInputXml
    path: data/orders.xml
    loop: /orders/order/item
    schema:
      order_id: {type: int, source: ../@id}
      customer: {type: string, source: ../customer}
      sku: string
      price: decimal(8,2)
  show:
    type: LogRow
    from: items
