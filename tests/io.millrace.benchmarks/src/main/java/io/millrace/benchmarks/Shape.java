package io.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table unlike the orders.
 *
 * @param kinds a letter for each column, which is a {@link Kind}'s
 * @param nullPercent how many of the values are null
 * @param rows at scale 1, in each file
 * @param suffix what follows the ending of a file in a text format
 */
record Shape(String name, String kinds, int nullPercent, long rows, int files, String suffix) {
  static final Shape GZIP = new Shape("gzip", "nndtnmt", 0, 500_000, 1, ".gz");

  static final List<Shape> ALL =
      List.of(
          new Shape("wide", "nmdt".repeat(75), 0, 15_000, 1, ""),
          new Shape("sparse", "nmdt".repeat(25), 95, 150_000, 1, ""),
          new Shape("text", "nrj", 0, 30_000, 1, ""),
          GZIP,
          new Shape("files", GZIP.kinds, 0, 50, 2000, ""));

  /** A column's type in both systems, its widest text, and its value for a random {@code h}. */
  enum Kind {
    NUMBER("long", "BIGINT", 8, "(h % 1000000)::BIGINT"),
    MONEY("decimal(10,2)", "DECIMAL(10,2)", 8, "((h % 100000)::INT * 0.01)::DECIMAL(10,2)"),
    DATE("date", "DATE", 10, "DATE '2022-01-01' + (h % 1400)::INT"),
    TEXT("string", "TEXT", 12, "'item ' || h % 5000"),
    RUSSIAN("string", "TEXT", 600, prose("абвгдеёж злмнопрс")),
    JAPANESE("string", "TEXT", 600, prose("あいうえお東京日本語のです。、，は"));

    final String type;
    final String sqlType;
    final int width;
    final String value;

    Kind(String type, String sqlType, int width, String value) {
      this.type = type;
      this.sqlType = sqlType;
      this.width = width;
      this.value = value;
    }

    private static String prose(String letters) {
      return "trim(translate(repeat(md5(h::TEXT) || sha256(h::TEXT), 2 + (h % 5)::INT),"
          + " '0123456789abcdef', '"
          + letters.substring(0, 16)
          + "'))";
    }

    static Kind of(int letter) {
      return Stream.of(values())
          .filter(kind -> kind.name().charAt(0) == Character.toUpperCase(letter))
          .findFirst()
          .orElseThrow();
    }
  }

  /** Joins a text for each column's name and kind. */
  String each(BiFunction<String, Kind, String> text, String separator) {
    return IntStream.range(0, kinds.length())
        .mapToObj(index -> text.apply("c" + index, Kind.of(kinds.charAt(index))))
        .collect(joining(separator));
  }

  String schema() {
    return "{" + each((column, kind) -> column + ": '" + kind.type + "'", ", ") + "}";
  }

  /** The {@code columns} option of DuckDB's readers. */
  String sqlColumns() {
    return "columns = {" + each((column, kind) -> column + ": '" + kind.sqlType + "'", ", ") + "}";
  }

  String table(Path csv) {
    return "read_csv('" + csv + "', auto_detect = false, header = true, " + sqlColumns() + ")";
  }

  Path csv(Bench bench) throws SQLException, IOException {
    String columns =
        each(
            (column, kind) ->
                "CASE WHEN hash(i, '%s?') %% 100 >= %s THEN %s END AS %1$s"
                    .formatted(
                        column,
                        column.equals("c0") ? 0 : nullPercent,
                        kind.value.replaceAll("\\bh\\b", "hash(i, '" + column + "')")),
            ", ");
    long count = files == 1 ? bench.rows(rows) : rows;
    return bench.data(
        "table-" + name + ".csv", "SELECT " + columns + " FROM range(" + count + ") r(i)");
  }
}
