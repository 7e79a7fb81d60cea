tests:
  sets the impossible date aside:
    given:
      table:
        schema: {id: int}
    expect:
      load:
        rows:
          - [1, Ram Iyer, 2019-03-14, 4200.00]
          - [2, Joëlle Marchand, 2021-10-01, 3875.50]
          - [3, Noor Haddad, 2024-06-23, null]
          - [5, Okafor; Ada, 2026-11-17, 5200.00]
      bad:
        columns: [id, errorLine]
        rows:
          - [4, 7]
