package io.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Delimited files that are unlike the orders. Each is read, loses a tenth of its rows, and is
 * written.
 */
final class ShapesSuite implements Suite {
  /** A column: its type on each side, and its value, in which # is a hash of the row and column. */
  private record Field(String ours, String theirs, String value) {
    Field mostlyNull() {
      return new Field(ours, theirs, "CASE WHEN # % 97 < 10 THEN " + value + " END");
    }
  }

  private static final Field INT = new Field("int", "INT", "# % 100000");
  private static final Field DECIMAL =
      new Field("'decimal(10,2)'", "DECIMAL(10,2)", "(# % 100000)::DECIMAL(10, 0) * 0.01");
  private static final String DAY = "DATE '2015-01-01' + (# % 4000)::INT";
  private static final Field DATE = new Field("date", "DATE", DAY);
  private static final Field WORD = new Field("string", "TEXT", "'item ' || # % 5000");
  private static final String MOMENT = "TIMESTAMP '2015-01-01' + to_seconds((# % 300000000)::INT)";
  private static final Field TIMESTAMP = new Field("timestamp", "TIMESTAMP", MOMENT);
  private static final Field DOUBLE = new Field("double", "DOUBLE", "(# % 10000000) / 1000");
  private static final Field FULL_DOUBLE = new Field("double", "DOUBLE", "sqrt(# % 10000000)");
  private static final Field BOOLEAN = new Field("boolean", "BOOLEAN", "# % 2 = 0");
  private static final Field UUID = new Field("uuid", "UUID", "md5(#::TEXT)::UUID");
  private static final Field PROSE =
      new Field(
          "string", "TEXT", "repeat('Доставка завтра 東京都の倉庫 παραλαβή ', 2 + (# % 9)::INT) || #");
  private static final Field ACCENTED = new Field("string", "TEXT", "'Müller Straße ' || # % 500");
  private static final List<Field> USUAL = List.of(INT, WORD, DECIMAL, DATE, WORD);
  private static final String PATTERNS =
      ", dateformat '%d.%m.%Y', timestampformat '%d.%m.%Y %H:%M:%S'";

  @Override
  public void run(Bench bench) throws Exception {
    new Shape("wide", 100_000, cycle(USUAL, 299)).race(bench);
    new Shape("nulls", 2_000_000, cycle(USUAL.stream().map(Field::mostlyNull).toList(), 59))
        .race(bench);
    new Shape("quoted", 3_000_000, USUAL)
        .written(", quoteAll: true", ", force_quote *")
        .race(bench);
    new Shape("non-latin", 300_000, List.of(PROSE, PROSE)).race(bench);
    new Shape("types", 2_000_000, List.of(TIMESTAMP, DOUBLE, BOOLEAN, UUID, DOUBLE)).race(bench);
    new Shape("doubles", 2_000_000, cycle(List.of(FULL_DOUBLE), 4)).race(bench);
    new Shape("patterns", 3_000_000, List.of(DATE, TIMESTAMP, WORD))
        .written(
            ", separator: ';', patterns: {c1: dd.MM.yyyy, c2: 'dd.MM.yyyy HH:mm:ss'}",
            ", delimiter ';'" + PATTERNS)
        .read("", ", delim = ';', dateformat = '%d.%m.%Y', timestampformat = '%d.%m.%Y %H:%M:%S'")
        .race(bench);
    new Shape("latin-1", 3_000_000, List.of(INT, ACCENTED, DECIMAL, ACCENTED))
        .inLatin1()
        .race(bench);
    new Shape("gzip", 1_500_000, USUAL).compressed().race(bench);
    new Shape("small-files", 1_000_000, USUAL).inFiles(10_000).race(bench);
  }

  private static List<Field> cycle(List<Field> fields, int count) {
    return IntStream.range(0, count).mapToObj(index -> fields.get(index % fields.size())).toList();
  }

  /** A file's columns and spelling, which the result has too. */
  private static final class Shape {
    private final String name;
    private final long rows;
    private final List<Field> fields = new ArrayList<>(List.of(new Field("long", "BIGINT", "i")));
    private String ending = ".csv";
    private String ourWriting = "";
    private String theirWriting = "";
    private String ourReading = "";
    private String theirReading = "";
    private boolean latin1;
    private int files = 1;

    Shape(String name, long rows, List<Field> fields) {
      this.name = name;
      this.rows = rows;
      this.fields.addAll(fields);
    }

    Shape written(String ours, String theirs) {
      ourWriting = ours;
      theirWriting = theirs;
      return this;
    }

    Shape read(String ours, String theirs) {
      ourReading = ours;
      theirReading = theirs;
      return this;
    }

    /** Only the input is in Latin-1, since DuckDB writes nothing but UTF-8. */
    Shape inLatin1() {
      latin1 = true;
      return read(", encoding: ISO-8859-1", ", encoding = 'latin-1'");
    }

    Shape compressed() {
      ending = ".csv.gz";
      return this;
    }

    Shape inFiles(int count) {
      files = count;
      return this;
    }

    void race(Bench bench) throws Exception {
      if (!bench.wants(name)) {
        return;
      }
      String input = input(bench);
      String columns =
          ", columns = {" + list((field, n) -> "c" + n + ": '" + field.theirs + "'") + "}";
      FileRace.run(
          bench,
          name,
          "",
          "rows: {type: FileInputDelimited, path: '%s', schema: {%s}%s}\n"
                  .formatted(input, list((field, n) -> "c" + n + ": " + field.ours), ourReading)
              + "result: {type: FilterRow, from: rows, condition: row.c0 % 10 != 0}",
          "FROM read_csv('%s', auto_detect = false, header = true%s%s) WHERE c0 %% 10 <> 0"
              .formatted(input, columns, theirReading),
          new FileRace.Format(
              ending, ourWriting, theirWriting, columns + (latin1 ? "" : theirReading)));
    }

    private String input(Bench bench) throws SQLException, IOException {
      String query =
          "SELECT %s FROM range(%d) r(i)"
              .formatted(
                  list((field, n) -> field.value.replace("#", "hash(i, " + n + ")") + " AS c" + n),
                  bench.rows(rows));
      Path file = bench.data(name + ending, query, "FORMAT csv" + theirWriting);
      if (latin1) {
        return recode(file, bench.path(name + "-recoded.csv")).toString();
      }
      return files == 1
          ? file.toString()
          : divide(file, bench.path(name), bench.rows(files)) + "/*.csv";
    }

    private static Path recode(Path file, Path target) throws IOException {
      if (!Files.exists(target)) {
        try (Reader in = Files.newBufferedReader(file);
            Writer out = Files.newBufferedWriter(target, ISO_8859_1)) {
          in.transferTo(out);
        }
      }
      return target;
    }

    private Path divide(Path file, Path folder, long count) throws IOException {
      if (!Files.exists(folder)) {
        Files.createDirectories(folder);
        try (BufferedReader in = Files.newBufferedReader(file)) {
          String header = in.readLine();
          for (int part = 0; part < count; part++) {
            Files.write(
                folder.resolve(part + ".csv"),
                Stream.concat(Stream.of(header), in.lines().limit(rows / files)).toList());
          }
        }
      }
      return folder;
    }

    private String list(BiFunction<Field, Integer, String> entry) {
      return IntStream.range(0, fields.size())
          .mapToObj(index -> entry.apply(fields.get(index), index))
          .collect(joining(", "));
    }
  }
}
