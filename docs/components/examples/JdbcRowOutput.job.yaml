# Without a connection, these use the embedded database.
components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string(10), amount: "decimal(8,2)"}
  load: {type: JdbcTableOutput, from: sales, table: sales, actionOnTable: dropIfExistsAndCreate}
  refunds: {type: FixedFlowInput, schema: {id: int, back: int}, rows: [[1, 20]]}
  book:
    type: JdbcRowOutput
    from: refunds
    sql: UPDATE sales SET amount = amount - :back WHERE id = :id
  read: {type: JdbcInput, table: sales}
  show: {type: LogRow, from: read, format: csv}
