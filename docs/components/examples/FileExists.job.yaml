components:
  found: {type: FileExists, path: data/sales.csv}
  sales:
    type: FileInputDelimited
    after: found
    when: globals.found.EXISTS
    path: data/sales.csv
    schema: {id: int}
  show: {type: LogRow, from: sales, format: csv}
