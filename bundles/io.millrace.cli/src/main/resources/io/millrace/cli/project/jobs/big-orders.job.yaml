job: big-orders
context:
  minimum: {type: int, default: 3}
components:
  orders:
    type: FileInputDelimited
    path: ${data}/orders.csv
    schema: orders
  big:
    type: FilterRow
    from: orders
    condition: row.quantity >= context.minimum
  show:
    type: LogRow
    from: big
  save:
    type: FileOutputDelimited
    from: big
    path: ${out}/big-orders.csv
