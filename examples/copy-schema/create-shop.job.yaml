job: create-shop
description: Creates the small database that copy-schema copies. Run it first.
components:
  create:
    type: JdbcRow
    connection: shop
    sql: |
      DROP TABLE IF EXISTS orders;
      DROP TABLE IF EXISTS customers;
      CREATE TABLE customers (id INT PRIMARY KEY, name TEXT NOT NULL, since DATE);
      CREATE TABLE orders (
        id INT PRIMARY KEY,
        customer_id INT REFERENCES customers (id),
        total DECIMAL(10,2),
        placed TIMESTAMP);
      INSERT INTO customers VALUES (1, 'Ada Okafor', '2021-10-01'), (2, 'Luis Núñez', NULL);
      INSERT INTO orders VALUES
        (1001, 1, 19.90, '2026-01-31 09:15:00'),
        (1002, 2, 360.00, '2026-02-01 18:40:00'),
        (1003, 1, 4.25, '2026-02-03 07:05:00');
