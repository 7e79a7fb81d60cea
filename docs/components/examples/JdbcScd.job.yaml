# Without a connection, these use the embedded database.
components:
  moves:
    type: FixedFlowInput
    schema: {id: int key, city: string(20), since: date}
    rows: [[1, Lagos, 2026-01-01], [1, Abuja, 2026-02-01]]
  history:
    type: JdbcScd
    from: moves
    table: customers
    actionOnTable: dropIfExistsAndCreate
    effective: since
  read: {type: JdbcInput, query: "SELECT city, valid_from, valid_to FROM customers ORDER BY valid_from"}
  show: {type: LogRow, from: read, format: csv}
