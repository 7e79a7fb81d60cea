components:
  people:
    type: FixedFlowInput
    schema: {_id: string key, name: string, city: string}
    rows: [[1, Ada, Oslo], [2, Bruno, null]]
  store:
    type: OjaiOutput
    from: people
    table: people
    actionOnTable: dropIfExistsAndCreate
    mapping: {city: home.address}
  documents: {type: OjaiInput, after: store, table: people}
  show: {type: LogRow, from: documents, format: json}
