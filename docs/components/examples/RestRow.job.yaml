# Needs a web service.
context:
  shop: https://shop.example.org/v2
components:
  wanted: {type: FixedFlowInput, schema: {id: int}, rows: [[1]]}
  details:
    type: RestRow
    from: wanted
    api: {url: "${shop}"}
    path: customers/{id}
  show: {type: LogRow, from: details, format: json}
