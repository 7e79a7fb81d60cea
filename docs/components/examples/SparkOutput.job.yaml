# Needs Spark, which starts inside the job.
components:
  visits:
    type: FixedFlowInput
    schema: {site: string, views: int, country: string}
    rows:
      - [shop, 120, NO]
      - [blog, 45, DE]
  store:
    type: SparkOutput
    from: visits
    table: visits
    partitionBy: [country]
    actionOnTable: dropIfExistsAndCreate
