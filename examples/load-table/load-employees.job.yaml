job: load-employees
description: >-
  Loads a file, as a spreadsheet saved it, into a table. One row has a date that does not exist, and goes
  to a file of its own. Running it again updates the rows.
components:
  employees:
    type: FileInputDelimited
    path: ${data}/employees.csv
    schema: employees
  load:
    type: JdbcTableOutput
    from: employees
    connection: warehouse
    table: employees
    actionOnTable: createIfNotExists
    actionOnData: upsert
  bad:
    type: FileOutputDelimited
    from: employees.reject
    path: out/bad-employees.csv
  table:
    type: JdbcInput
    after: load
    connection: warehouse
    table: employees
  show:
    type: LogRow
    from: table
