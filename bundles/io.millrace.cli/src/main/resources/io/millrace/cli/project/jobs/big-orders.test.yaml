tests:
  keeps orders of the minimum or more:
    given:
      orders:
        columns: [order_id, quantity]
        rows:
          - [1, 2]
          - [2, 3]
    expect:
      save:
        columns: [order_id]
        rows:
          - [2]
