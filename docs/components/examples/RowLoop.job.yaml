components:
  orders: {type: FixedFlowInput, schema: {item: string, count: int}, rows: [[nut, 2], [bolt, 1]]}
  each: {type: RowLoop, from: orders, collect: kept, schema: {serial: long}}
  serials:
    type: RowGenerator
    forEach: each
    rows: ${each.count}
    schema: {serial: long}
    values: {serial: "7L"}
  kept: {type: HashOutput, from: serials, append: true}
  joined:
    type: Join
    from: each.numbered
    lookups: {each.found: {keys: {iteration: iteration}}}
  show: {type: LogRow, from: joined, format: csv}
