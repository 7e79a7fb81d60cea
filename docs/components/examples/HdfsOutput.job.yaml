# Needs Hadoop's client, which a checkout fetches by itself.
context:
  # On a cluster, such as hdfs:///data
  base: file://${project}/out
components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string(10), amount: "decimal(8,2)"}
  write:
    type: HdfsOutput
    from: sales
    outputDirectory: ${base}/rows
    compression: gzip
    duplicateFileOpType: replace
