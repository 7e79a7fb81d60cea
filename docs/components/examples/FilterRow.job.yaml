components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  north:
    type: FilterRow
    from: sales
    condition: '"north".equals(row.region)'
  show: {type: LogRow, from: north, format: csv}
