package io.millrace.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** The data that most workloads read. Each value is a hash of the row's number, so runs agree. */
final class Orders {
  static final String SCHEMA =
      "{order_id: long key, customer_id: int, order_date: date, status: string, quantity: int,"
          + " unit_price: 'decimal(10,2)', note: string}";

  private static final long CUSTOMERS = 200_000;

  private Orders() {}

  /**
   * Scrambled unique IDs; 1% match no customer; 5% of notes need quotes, and 0.1% have two lines.
   */
  static String query(long rows) {
    return """
        SELECT (i * 2654435761) % 4294967296 AS order_id,
          (1 + hash(i, 1) % {customers})::INT AS customer_id,
          DATE '2022-01-01' + (hash(i, 2) % 1400)::INT AS order_date,
          ['PAID', 'PAID', 'SHIPPED', 'NEW', 'CANCELLED'][1 + (hash(i, 3) % 5)::INT] AS status,
          (1 + hash(i, 4) % 20)::INT AS quantity,
          ((hash(i, 5) % 100000)::DECIMAL(10, 0) * 0.01)::DECIMAL(10, 2) AS unit_price,
          ['leave at the door', 'gift', 'call first', 'fragile glass'][1 + (hash(i, 6) % 4)::INT]
            || CASE WHEN hash(i, 7) % 1000 = 0 THEN chr(10)
                    WHEN hash(i, 7) % 20 = 1 THEN ', "urgent" ' ELSE ' ' END
            || hash(i, 8) % 20000 AS note
        FROM range(1, {rows} + 1) r(i)
        """
        .replace("{customers}", Long.toString(CUSTOMERS * 101 / 100))
        .replace("{rows}", Long.toString(rows));
  }

  /** A CSV file of so many orders at scale 1. */
  static Path csv(Bench bench, long rows) throws SQLException, IOException {
    return bench.data("orders-" + rows + ".csv", query(bench.rows(rows)));
  }

  static Path customers(Bench bench) throws SQLException, IOException {
    return bench.data(
        "customers.csv",
        """
        SELECT i AS customer_id, 'Customer ' || i AS name,
          ['BR', 'CH', 'DE', 'FR', 'IN', 'JP', 'KE', 'US'][1 + (hash(i, 1) % 8)::INT] AS country,
          ['retail', 'trade', 'public', 'education'][1 + (hash(i, 2) % 4)::INT] AS segment
        FROM range(1, {customers} + 1) r(i)
        """
            .replace("{customers}", Long.toString(CUSTOMERS)));
  }

  /** A file of orders as a DuckDB table expression with declared types. */
  static String table(Object file) {
    return "read_csv('"
        + file
        + "', auto_detect = false, header = true, columns = {order_id: 'BIGINT', customer_id: 'INT',"
        + " order_date: 'DATE', status: 'TEXT', quantity: 'INT', unit_price: 'DECIMAL(10,2)', note: 'TEXT'})";
  }
}
