components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  out:
    type: FileOutputExcel
    from: sales
    path: out/report.xlsx
    sheet: Sales
    append: sheet
    formats: {amount: "#,##0.00"}
