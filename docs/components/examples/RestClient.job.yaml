# Needs a web service, and its token in SHOP_TOKEN.
context:
  shop: https://shop.example.org/v2
components:
  customers:
    type: RestClient
    api: {url: "${shop}", token: "${env:SHOP_TOKEN}"}
    path: customers
    records: data
    paging: {by: cursor, next: meta.nextCursor}
    schema:
      id: long key
      city: {type: string, source: address.city}
  show: {type: LogRow, from: customers}
