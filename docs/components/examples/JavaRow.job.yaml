components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  tax:
    type: JavaRow
    from: sales
    add: {tax: "decimal(8,2)"}
    code: |
      out.region = upper(row.region);
      out.tax = round(multiply(row.amount, 0.25), 2);
  show: {type: LogRow, from: tax, format: csv}
