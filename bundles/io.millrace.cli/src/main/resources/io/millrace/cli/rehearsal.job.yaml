# Touches the common components once, so that their classes are stored for a quick start.
job: rehearsal
components:
  orders:
    type: FileInputDelimited
    path: ${data}/orders.csv
    schema: orders
  items:
    type: FixedFlowInput
    schema: {item: string, shelf: int}
    rows: [[Bearing, 4]]
  kept:
    type: FilterRow
    from: orders
    condition: '!"".equals(row.item) && row.quantity >= 2'
  priced:
    type: Map
    from: kept
    lookups:
      items: {keys: {item: row.item}}
    outputs:
      main:
        columns:
          placed: row.placed
          shelf: items.shelf
          label: {type: string, value: row.item.toUpperCase() + row.order_id}
          total: {type: "decimal(14,2)", value: row.unit_price.multiply(BigDecimal.valueOf(row.quantity))}
  totals:
    type: AggregateRow
    from: priced
    groupBy: [placed]
    aggregates: {orders: count(), revenue: sum(total)}
  sorted:
    type: SortRow
    from: totals
    by: [placed]
  show:
    type: LogRow
    from: sorted
  save:
    type: FileOutputDelimited
    from: sorted
    path: ${out}/${dateformat(yyyyMMdd)}.csv
  load:
    type: JdbcTableOutput
    from: sorted
    connection: {url: "jdbc:h2:mem:rehearsal"}
    table: totals
    actionOnTable: dropIfExistsAndCreate
  documents:
    type: FixedFlowInput
    schema: {_id: string key, born: date}
    rows: [[a, 2026-01-31]]
  store:
    type: OjaiOutput
    from: documents
    table: /rehearsal
    actionOnTable: dropIfExistsAndCreate
  done:
    type: Warn
    after: store
    message: stored ${store.NB_LINE}
