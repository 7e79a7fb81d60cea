components:
  people:
    type: RowGenerator
    rows: 3
    schema: {id: int key, mail: string, joined: date}
    values:
      mail: '"user" + row.number + "@example.org"'
  show: {type: LogRow, from: people, format: csv}
