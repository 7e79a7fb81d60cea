components:
  documents:
    type: FixedFlowInput
    schema: {doc: document}
    rows:
      - ['{"_id": "1", "name": "Ada", "status": {"age": 36}}']
      - ['{"_id": "2", "name": "Bruno", "status": {"age": 29}}']
  store: {type: OjaiOutput, from: documents, table: staff, actionOnTable: dropIfExistsAndCreate}
  seniors:
    type: OjaiInput
    after: store
    table: staff
    schema: {name: string, age: int}
    mapping: {age: status}
    query: '{"status.age": {$ge: 30}}'
  show: {type: LogRow, from: seniors}
