components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  out:
    type: FileOutputXml
    from: sales
    path: out/sales.xml
    loop: /sales/region/sale
    paths: {region: ../@name, id: "@id", quarter: "@quarter", amount: .}
  text:
    type: FileInputFullRow
    after: out
    path: out/sales.xml
  show:
    type: LogRow
    from: text
