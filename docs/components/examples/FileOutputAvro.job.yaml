components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  out:
    type: FileOutputAvro
    from: sales
    path: out/sales.avro
    recordName: com.example.Sale
