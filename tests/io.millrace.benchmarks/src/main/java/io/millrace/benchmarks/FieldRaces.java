package io.millrace.benchmarks;

import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** The components that take a line or a value apart, or make one, beside DuckDB's functions. */
final class FieldRaces {
  private static final String HEAP = "256m";
  private static final Shape ROWS = Shape.GZIP;
  private static final String FIELDS = "from: lines, column: line, fields: " + ROWS.schema();

  private final Bench bench;

  private FieldRaces(Bench bench) {
    this.bench = bench;
  }

  static void run(Bench bench) throws Exception {
    FieldRaces races = new FieldRaces(bench);
    races.byRegex("regex-read", "FileInputRegex, path: '{file}', schema: " + ROWS.schema());
    races.byRegex("extract-regex", "ExtractRegexFields, " + FIELDS);
    races.extractions();
    races.packings();
  }

  private void byRegex(String workload, String component) throws Exception {
    String regex = ROWS.each((column, kind) -> "([^|]*)", "\\|");
    String names = ROWS.each((column, kind) -> "'" + column + "'", ", ");
    split(
        workload,
        "concat_ws('|', *COLUMNS(*))",
        component + ", regex: '" + regex + "'",
        "regexp_extract(line, '" + regex + "', [" + names + "])",
        column -> "parts." + column);
  }

  private void extractions() throws Exception {
    split(
        "extract-delimited",
        "concat_ws('|', *COLUMNS(*))",
        "ExtractDelimitedFields, separator: '|', " + FIELDS,
        "string_split(line, '|')",
        column -> "parts[" + (number(column) + 1) + "]");
    split(
        "extract-positional",
        ROWS.each((column, kind) -> "rpad(" + column + "::TEXT, 12, ' ')", " || "),
        "ExtractPositionalFields, widths: '12', " + FIELDS,
        "line",
        column -> "trim(substr(parts, " + (12 * number(column) + 1) + ", 12), ' ')");
    split(
        "extract-json",
        "to_json(t)::TEXT",
        "ExtractJsonFields, " + FIELDS,
        "from_json(line, '{"
            + ROWS.each((column, kind) -> '"' + column + "\": \"TEXT\"", ", ")
            + "}')",
        column -> "parts." + column);
    // DuckDB reads no XML, so it gets the short cut of splitting at the tags.
    split(
        "extract-xml",
        xml(),
        "ExtractXmlFields, " + FIELDS,
        "string_split(replace(line, '>', '<'), '<')",
        column -> "parts[" + (4 * number(column) + 5) + "]");
  }

  private static int number(String column) {
    return Integer.parseInt(column.substring(1));
  }

  private static String xml() {
    return "concat('<row>', "
        + ROWS.each((column, kind) -> "'<%s>', %1$s, '</%1$s>'".formatted(column), ", ")
        + ", '</row>')";
  }

  /**
   * Takes lines apart.
   *
   * @param line the SQL that makes a line of a row
   * @param parts the SQL that takes it apart, and in which {@code value} finds a column
   */
  private void split(
      String workload, String line, String component, String parts, UnaryOperator<String> value)
      throws Exception {
    if (!bench.wants(workload)) {
      return;
    }
    Path file =
        bench.data(
            workload + ".txt",
            "SELECT " + line + " FROM " + ROWS.table(ROWS.csv(bench)) + " t",
            "FORMAT csv, QUOTE '', HEADER false");
    String lines =
        component.contains(FIELDS) ? "lines: {type: FileInputFullRow, path: '{file}'}\n" : "";
    String columns =
        ROWS.each(
            (column, kind) -> value.apply(column) + "::" + kind.sqlType + " AS " + column, ", ");
    FileRace.run(
        bench,
        workload,
        HEAP,
        (lines + "result: {type: " + component + "}").replace("{file}", file.toString()),
        "SELECT %s FROM (SELECT %s AS parts FROM %s)"
            .formatted(columns, parts, FormatShapes.lines(file)));
  }

  private void packings() throws Exception {
    pack("write-xml-field", "WriteXmlField", xml());
    // DuckDB's JSON drops a decimal's last zeros, so it gets the short cut of joining text.
    String members =
        ROWS.each(
            (column, kind) ->
                "'\"%s\":%s', %1$s, '%2$s'"
                    .formatted(column, kind.sqlType.matches("TEXT|DATE") ? "\"" : ""),
            ", ',', ");
    pack("write-json-field", "WriteJsonField", "concat('{', " + members + ", '}')");
  }

  private void pack(String workload, String component, String value) throws Exception {
    if (bench.wants(workload)) {
      Path csv = ROWS.csv(bench);
      FileRace.run(
          bench,
          workload,
          HEAP,
          """
          rows: {type: FileInputDelimited, path: '%s', schema: %s}
          result: {type: %s, from: rows, target: packed}"""
              .formatted(csv, ROWS.schema(), component),
          "SELECT " + value + " AS packed FROM " + ROWS.table(csv));
    }
  }
}
