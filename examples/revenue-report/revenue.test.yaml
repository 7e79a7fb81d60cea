tests:
  adds up paid orders by country:
    given:
      orders:
        columns: [order_id, customer_id, status, quantity, unit_price]
        rows:
          - [1, 1, PAID, 2, 10.00]
          - [2, 1, CANCELLED, 1, 99.00]
          - [3, 2, PAID, 3, 0.50]
          - [4, 7, PAID, 1, 5.00]
      customers:
        rows:
          - [1, Fjord Marine, NO]
          - [2, Adler Werke, DE]
    expect:
      report:
        rows:
          - [NO, 1, 20.00]
          - [DE, 1, 1.50]
      unknown:
        columns: [order_id, customer_id]
        rows:
          - [4, 7]
  reads the sample files:
    expect:
      orders:
        counters: {NB_LINE: 7}
      report:
        columns: [country, revenue]
        rows:
          - [FR, 360.00]
          - [DE, 93.65]
          - [NO, 50.00]
