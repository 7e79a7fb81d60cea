components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  few:
    type: FilterColumns
    from: sales
    keep: [amount, id]
    rename: {id: sale}
  show: {type: LogRow, from: few, format: csv}
