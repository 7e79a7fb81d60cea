components:
  spark:
    type: SparkConnection
    connection: {master: yarn, queue: root.etl, priority: high, tasks: 200}
  done:
    type: Warn
    message: with --engine spark, this job's tasks would run on YARN
