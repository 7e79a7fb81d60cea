job: revenue
description: Joins orders to customers and reports revenue by country. Orders of unknown customers are set aside.
components:
  orders:
    type: FileInputDelimited
    path: ${data}/orders.csv
    schema:
      order_id: long key
      customer_id: int
      placed: date
      status: string
      quantity: int required
      unit_price: decimal(10,2) required
  customers:
    type: FileInputDelimited
    path: ${data}/customers.csv
    schema: {customer_id: int key, name: string, country: string}
  paid:
    type: FilterRow
    from: orders
    condition: '"PAID".equals(row.status)'
  joined:
    type: Map
    from: paid
    lookups:
      customers:
        keys: {customer_id: row.customer_id}
        join: inner
    outputs:
      main:
        columns:
          country: customers.country
          total:
            type: decimal(14,2)
            value: row.unit_price.multiply(BigDecimal.valueOf(row.quantity))
      unknown:
        takes: unmatched
        allOf: [row]
  totals:
    type: AggregateRow
    from: joined
    groupBy: [country]
    aggregates:
      orders: count()
      revenue: sum(total)
  ranked:
    type: SortRow
    from: totals
    by: [revenue desc]
  show:
    type: LogRow
    from: ranked
  report:
    type: FileOutputDelimited
    from: ranked
    path: ${out}/revenue-${dateformat(yyyy-MM-dd)}.csv
  unknown:
    type: FileOutputDelimited
    from: joined.unknown
    path: ${out}/unknown-customers.csv
