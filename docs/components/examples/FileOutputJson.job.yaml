components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  out:
    type: FileOutputJson
    from: sales
    path: out/sales.jsonl
    mapping: {region: scope, quarter: scope}
  text:
    type: FileInputFullRow
    after: out
    path: out/sales.jsonl
  show:
    type: LogRow
    from: text
