package io.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;

/** Each row component between the same input and output, beside its query in DuckDB. */
final class RowsSuite implements Suite {
  private static final List<String> LISTED =
      List.of("order_id", "order_date", "status", "quantity", "unit_price", "note");

  private record Step(String type, String settings, String query) {}

  private static final List<Step> STEPS =
      List.of(
          new Step("FilterColumns", "drop: status", "SELECT * EXCLUDE (status) FROM orders"),
          new Step(
              "ConvertType",
              "columns: {order_id: string, quantity: long}",
              "SELECT * REPLACE (order_id::TEXT AS order_id, quantity::BIGINT AS quantity) FROM orders"),
          new Step(
              "SchemaComplianceCheck",
              "columns: {status: string(9) required, note: string(80)}",
              "FROM orders WHERE length(status) <= 9 AND length(note) <= 80"),
          new Step(
              "Replace",
              "rules: [{columns: note, search: door, with: gate}]",
              "SELECT * REPLACE (replace(note, 'door', 'gate') AS note) FROM orders"),
          new Step(
              "Normalize",
              "column: note",
              "SELECT * REPLACE (unnest(string_split(note, ',')) AS note) FROM orders"),
          new Step(
              "SplitRow",
              "schema: {id: long, n: int}, rows: [{id: row.order_id, n: row.quantity}, {id: row.order_id, n: row.customer_id}]",
              "SELECT order_id AS id, unnest([quantity, customer_id]) AS n FROM orders"),
          new Step("UniqRow", "keys: order_id", "SELECT DISTINCT ON (order_id) * FROM orders"),
          new Step(
              "Pivot",
              "groupBy: customer_id, pivot: status, aggregate: sum(quantity), columns: {a: PAID, b: SHIPPED, c: NEW, d: CANCELLED}",
              "PIVOT orders ON status IN ('PAID', 'SHIPPED', 'NEW', 'CANCELLED') USING sum(quantity) GROUP BY customer_id"),
          new Step(
              "Denormalize",
              "columns: " + LISTED,
              // One sorted list of rows is several times as fast as an ordered string_agg for each
              // column.
              "SELECT "
                  + joined("order_id")
                  + ", customer_id, "
                  + LISTED.stream().skip(1).map(RowsSuite::joined).collect(joining(", "))
                  + " FROM (SELECT customer_id, list_sort(list(o)) AS own"
                  + " FROM (SELECT row_number() OVER () AS n, * FROM orders) o GROUP BY customer_id)"),
          new Step("SampleRow", "fraction: 1", "FROM orders USING SAMPLE 100% (bernoulli)"),
          new Step("HashOutput", "", "FROM orders"));

  private static String joined(String column) {
    return "array_to_string([o." + column + " FOR o IN own], ',')";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path orders = Orders.csv(bench, 2_000_000);
    for (Step step : STEPS) {
      if (bench.wants(step.type)) {
        FileRace.run(
            bench,
            step.type,
            "512m",
            """
            orders: {type: FileInputDelimited, path: '%s', schema: %s}
            result: {type: %s, from: orders, dieOnError: true, %s}
            """
                .formatted(orders, Orders.SCHEMA, step.type, step.settings),
            "WITH orders AS (FROM " + Orders.table(orders) + ") " + step.query);
      }
    }
  }
}
