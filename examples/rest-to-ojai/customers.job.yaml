job: customers
description: Reads all pages of a web service, and keeps each customer as a nested document. apis/shop.yaml says how to start the service.
components:
  shop_customers:
    type: RestClient
    api: shop
    path: customers.json
    records: data
    paging: {by: url, next: links.next}
    schema:
      _id: {type: string, key: true, source: id}
      first: string
      last: string
      city: {type: string, source: address.city}
      country: {type: string, source: address.country}
      since: date
  store:
    type: OjaiOutput
    from: shop_customers
    table: /shop/customers
    actionOnTable: createIfNotExists
    actionOnData: insertOrReplace
    mapping:
      first: person.name
      last: person.name
      city: person.home
      country: person.home
  documents:
    type: OjaiInput
    after: store
    table: /shop/customers
    schema: {customer: document}
  show:
    type: LogRow
    from: documents
    format: json
