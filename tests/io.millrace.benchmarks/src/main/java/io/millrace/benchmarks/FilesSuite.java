package io.millrace.benchmarks;

import java.nio.file.Path;

/** The three everyday jobs on five million orders in a CSV file. */
final class FilesSuite implements Suite {
  private static final String TOTAL =
      "{type: 'decimal(14,2)', value: row.unit_price.multiply(BigDecimal.valueOf(row.quantity))}";

  @Override
  public void run(Bench bench) throws Exception {
    Path file = Orders.csv(bench, 5_000_000);
    String orders =
        "orders: {type: FileInputDelimited, path: '" + file + "', schema: " + Orders.SCHEMA + "}\n";
    if (bench.wants("transform")) {
      transform(bench, orders, Orders.table(file));
    }
    if (bench.wants("join")) {
      join(bench, orders, Orders.table(file));
    }
    if (bench.wants("sort")) {
      FileRace.run(
          bench,
          "sort",
          "512m",
          orders + "result: {type: SortRow, from: orders, by: [customer_id, order_id]}",
          "FROM " + Orders.table(file) + " ORDER BY customer_id, order_id");
    }
  }

  private static void transform(Bench bench, String orders, String table) throws Exception {
    FileRace.run(
        bench,
        "transform",
        "",
        orders
            + """
        kept:
          type: FilterRow
          from: orders
          condition: '!"CANCELLED".equals(row.status) && row.quantity >= 3'
        result:
          type: Map
          from: kept
          outputs:
            main:
              columns:
                order_id: row.order_id
                order_date: row.order_date
                total: %s
                note: row.note
        """
                .formatted(TOTAL),
        "SELECT order_id, order_date, unit_price * quantity AS total, note FROM "
            + table
            + " WHERE status <> 'CANCELLED' AND quantity >= 3");
  }

  private static void join(Bench bench, String orders, String table) throws Exception {
    Path customers = Orders.customers(bench);
    FileRace.run(
        bench,
        "join",
        "",
        orders
            + """
        customers:
          type: FileInputDelimited
          path: '%s'
          schema: {customer_id: int key, name: string, country: string, segment: string}
        joined:
          type: Map
          from: orders
          lookups:
            customers: {keys: {customer_id: row.customer_id}, join: inner}
          outputs:
            main:
              columns: {country: customers.country, segment: customers.segment, total: %s}
        result:
          type: AggregateRow
          from: joined
          groupBy: [country, segment]
          aggregates: {orders: count(), revenue: sum(total)}
        """
                .formatted(customers, TOTAL),
        "SELECT country, segment, count(*) AS orders, sum(unit_price * quantity) AS revenue FROM "
            + table
            + " JOIN '"
            + customers
            + "' USING (customer_id) GROUP BY ALL");
  }
}
