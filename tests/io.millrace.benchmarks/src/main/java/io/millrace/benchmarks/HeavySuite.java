package io.millrace.benchmarks;

import java.nio.file.Path;

/** Jobs that are hard for what they hold or for their length, on plain files. */
final class HeavySuite implements Suite {
  private static final int CHAIN_LINKS = 14;

  @Override
  public void run(Bench bench) throws Exception {
    if (bench.wants("groups")) {
      groups(bench);
    }
    if (bench.wants("large-lookup")) {
      largeLookup(bench);
    }
    if (bench.wants("skew")) {
      skew(bench);
    }
    if (bench.wants("chain")) {
      chain(bench);
    }
    onOrders(
        bench,
        "text-sort",
        "512m",
        "result: {type: SortRow, from: orders, by: [note desc, order_date]}",
        "FROM {orders} ORDER BY note DESC, order_date");
    onOrders(
        bench,
        "unique",
        "",
        """
        pairs: {type: FilterColumns, from: orders, keep: [customer_id, status]}
        result: {type: UniqRow, from: pairs, keys: [customer_id, status]}
        """,
        "SELECT DISTINCT customer_id, status FROM {orders}");
    onOrders(
        bench,
        "functions",
        "",
        """
        result:
          type: Map
          from: orders
          outputs:
            main:
              columns:
                label: {type: string, value: 'concat(lower(row.status), "-", row.customer_id)'}
                start: {type: string, value: 'upper(left(row.note, 8))'}
                due: {type: date, value: 'addDays(row.order_date, 30)'}
                period: {type: string, value: 'formatDate(row.order_date, "yyyy/MM")'}
                gross: {type: 'decimal(12,2)', value: 'round(multiply(row.unit_price, 1.19), 2)'}
        """,
        "SELECT lower(status) || '-' || customer_id AS label, upper(left(note, 8)) AS start,"
            + " order_date + 30 AS due, strftime(order_date, '%Y/%m') AS period,"
            + " round(unit_price * 1.19, 2) AS gross FROM {orders}");
  }

  private static void onOrders(
      Bench bench, String workload, String heap, String components, String query) throws Exception {
    if (bench.wants(workload)) {
      Path file = Orders.csv(bench, 5_000_000);
      FileRace.run(
          bench,
          workload,
          heap,
          input("orders", file, Orders.SCHEMA) + components,
          query.replace("{orders}", Orders.table(file)));
    }
  }

  private static String input(String id, Path file, String schema) {
    return id + ": {type: FileInputDelimited, path: '" + file + "', schema: " + schema + "}\n";
  }

  /** Twenty million groups, of which a tenth have two rows. */
  private static void groups(Bench bench) throws Exception {
    long groups = bench.rows(20_000_000);
    Path file =
        bench.data(
            "groups.csv",
            "SELECT (i %% %d) * 2654435761 %% 4294967296 AS id, hash(i) %% 1000 AS amount FROM range(%d) r(i)"
                .formatted(groups, groups + groups / 10));
    FileRace.run(
        bench,
        "groups",
        "512m",
        input("rows", file, "{id: long, amount: int}")
            + "result: {type: AggregateRow, from: rows, groupBy: [id],"
            + " aggregates: {n: count(), total: sum(amount)}}",
        "SELECT id, count(*) AS n, sum(amount) AS total FROM '" + file + "' GROUP BY id");
  }

  /** The lookup's file is a third larger than the heap. */
  private static void largeLookup(Bench bench) throws Exception {
    Path orders = Orders.csv(bench, 5_000_000);
    Path payments =
        bench.data(
            "payments.csv",
            "SELECT (1 + hash(i) %% %d) * 2654435761 %% 4294967296 AS order_id, i AS payment FROM range(%d) r(i)"
                .formatted(bench.rows(5_000_000), bench.rows(3_000_000)));
    FileRace.run(
        bench,
        "large-lookup",
        "256m",
        input("orders", orders, Orders.SCHEMA)
            + input("payments", payments, "{order_id: long, payment: long}")
            + """
            result:
              type: Map
              from: payments
              lookups:
                orders: {keys: {order_id: row.order_id}, join: inner}
              outputs:
                main:
                  columns:
                    payment: row.payment
                    order_date: orders.order_date
                    status: orders.status
                    unit_price: orders.unit_price
                    note: orders.note
            """,
        "SELECT payment, order_date, status, unit_price, note FROM '%s' JOIN %s USING (order_id)"
            .formatted(payments, Orders.table(orders)));
  }

  /** Nine rows in ten have one key. */
  private static void skew(Bench bench) throws Exception {
    Path file =
        bench.data(
            "skew.csv",
            "SELECT 'account ' || CASE WHEN hash(i) % 10 = 0 THEN i ELSE 0 END AS account,"
                + " hash(i, 1) % 2000000 AS visitor FROM range("
                + bench.rows(10_000_000)
                + ") r(i)");
    FileRace.run(
        bench,
        "skew",
        "512m",
        input("rows", file, "{account: string, visitor: int}")
            + "result: {type: AggregateRow, from: rows, groupBy: [account],"
            + " aggregates: {visits: count(), visitors: countDistinct(visitor)}}",
        "SELECT account, count(*) AS visits, count(DISTINCT visitor) AS visitors FROM '"
            + file
            + "' GROUP BY account");
  }

  /** Thirty components: filters and maps in turns between the two files. */
  private static void chain(Bench bench) throws Exception {
    StringBuilder components = new StringBuilder();
    String query = "FROM {orders}";
    String previous = "orders";
    for (int link = 1; link <= CHAIN_LINKS; link++) {
      String id = link == CHAIN_LINKS ? "result" : "map" + link;
      components.append(
          """
          filter%1$d: {type: FilterRow, from: %2$s, condition: row.customer_id %% 100 != %1$d}
          %3$s:
            type: Map
            from: filter%1$d
            outputs:
              main:
                columns:
                  order_id: row.order_id
                  customer_id: row.customer_id
                  order_date: row.order_date
                  quantity: {type: int, value: row.quantity + %1$d}
                  note: row.note
          """
              .formatted(link, previous, id));
      query =
          "SELECT order_id, customer_id, order_date, quantity + %1$d AS quantity, note FROM (%2$s) WHERE customer_id %% 100 <> %1$d"
              .formatted(link, query);
      previous = id;
    }
    onOrders(bench, "chain", "", components.toString(), query);
  }
}
