components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  out:
    type: FileOutputParquet
    from: sales
    path: out/sales.parquet
  amounts:
    type: FileInputParquet
    after: out
    path: out/*.parquet
    schema: {region: string, amount: "decimal(8,2)"}
  show:
    type: LogRow
    from: amounts
