job: export-orders
description: >-
  Loader's export job: a Spark table goes to a dated database table, through a staging table. The job's
  group is its folder. The first subjob only makes the Spark table that a cluster would have already.
components:
  sample:
    type: SparkInput
    connection: spark
    query: >-
      SELECT id AS order_id, concat('customer ', id % 40) AS customer,
             CAST(id % 90 + 0.5 AS DECIMAL(10,2)) AS amount, IF(id % 4 = 0, 'NO', 'DE') AS country
      FROM range(1000)
  fill:
    type: SparkOutput
    from: sample
    connection: spark
    table: orders
    partitionBy: [country]
    actionOnTable: dropIfExistsAndCreate
  orders:
    type: SparkInput
    after: fill
    connection: spark
    table: orders
    where: country = 'DE'
    schema:
      order_id: long key
      customer: string(40)
      amount: decimal(10,2)
  load:
    type: JdbcTableOutput
    from: orders
    connection: warehouse
    schemaName: ${schemaName}
    table: orders_@{dateformat("yyyyMMdd")}@
    stagingTable: orders_staging
    actionOnTable: createIfNotExists
    actionOnData: upsert
