components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  out:
    type: FileOutputExcel
    from: sales
    path: out/sales.xlsx
  amounts:
    type: FileInputExcel
    after: out
    path: out/*.xlsx
    schema: {region: string, amount: "decimal(8,2)"}
  show:
    type: LogRow
    from: amounts
