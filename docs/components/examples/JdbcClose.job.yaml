# Without a connection, these use the embedded database.
components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string(10), amount: "decimal(8,2)"}
  load: {type: JdbcTableOutput, from: sales, table: sales, actionOnTable: dropIfExistsAndCreate}
  begin: {type: JdbcConnection}
  clear: {type: JdbcRow, sql: "DELETE FROM sales WHERE region = 'north'"}
  commit: {type: JdbcCommit, close: false}
  end: {type: JdbcClose}
