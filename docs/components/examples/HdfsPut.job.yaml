# Needs Hadoop's client, which a checkout fetches by itself.
context:
  # On a cluster, such as hdfs:///data
  base: file://${project}/out
components:
  put:
    type: HdfsPut
    source: data/sales.csv
    outputDirectory: ${base}/sales
    duplicateFileOpType: replace
