components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  out:
    type: FileOutputPositional
    from: sales
    path: out/sales.txt
    widths: 4,8,2,10
    align: {id: zeros}
  text:
    type: FileInputFullRow
    after: out
    path: out/sales.txt
  show:
    type: LogRow
    from: text
