job: candidates
description: Stores four flat rows as nested documents, then reads them back. Needs no server.
components:
  candidates:
    type: FixedFlowInput
    schema:
      _id: string key
      firstname: string
      lastname: string
      sex: string
      married: boolean
      age: int
      salary: decimal(8,2)
    rows:
      - [1, Ada, Okafor, F, true, 36, 5200.50]
      - [2, Bruno, Núñez, M, false, 29, 4100.25]
      - [3, Chen, O'Neil, M, true, 51, 7300.00]
      - [4, Dara, Lindqvist, F, false, 44, 6150.75]
  store:
    type: OjaiOutput
    from: candidates
    table: /apps/candidates
    actionOnTable: dropIfExistsAndCreate
    mapping:
      firstname: Name
      lastname: Name
      sex: Status
      married: Status
      age: Status
  documents:
    type: OjaiInput
    after: store
    table: /apps/candidates
    schema: {candidate: document}
  show:
    type: LogRow
    from: documents
    format: json
