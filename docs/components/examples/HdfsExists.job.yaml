# Needs Hadoop's client, which a checkout fetches by itself.
context:
  # On a cluster, such as hdfs:///data
  base: file://${project}/out
components:
  found: {type: HdfsExists, path: "${base}/sales/_SUCCESS"}
  late: {type: Warn, after: found, when: globals.found.NB_FILE == 0, message: not there yet}
