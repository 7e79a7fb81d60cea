# Needs Spark, which starts inside the job, with the table of SparkOutput's example.
context:
  country: NO
components:
  visits:
    type: SparkInput
    table: visits
    where: country = :country
    schema: {site: string, views: int}
  show:
    type: LogRow
    from: visits
    format: csv
