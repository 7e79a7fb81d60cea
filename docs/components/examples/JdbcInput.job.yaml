# Without a connection, these use the embedded database.
context:
  least: {type: int, default: 90}
components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string(10), amount: "decimal(8,2)"}
  load: {type: JdbcTableOutput, from: sales, table: sales, actionOnTable: dropIfExistsAndCreate}
  read:
    type: JdbcInput
    table: sales
    where: amount >= :least
  show: {type: LogRow, from: read, format: csv}
