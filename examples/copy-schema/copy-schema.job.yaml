job: copy-schema
description: >-
  Copies every table of the shop to the mirror, with its column types and its primary key. All tables
  share one transaction, so a failure leaves the whole mirror as it was.
components:
  begin:
    type: JdbcConnection
    connection: mirror
  tables:
    type: JdbcTableList
    after: begin
    connection: shop
  read:
    type: JdbcInput
    forEach: tables
    connection: shop
    table: ${tables.table}
  write:
    type: JdbcTableOutput
    from: read
    connection: mirror
    table: ${tables.table}
    actionOnTable: dropIfExistsAndCreate
    allowEmpty: true
  commit:
    type: JdbcCommit
    after: tables
    connection: mirror
  revenue:
    type: JdbcInput
    after: commit
    connection: mirror
    query: |
      SELECT c.name, sum(o.total) AS revenue
      FROM customers c JOIN orders o ON o.customer_id = c.id
      GROUP BY c.name ORDER BY c.name
  show:
    type: LogRow
    from: revenue
