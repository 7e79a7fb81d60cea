package io.millrace.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Each format on each {@link Shape}, as workloads named like {@code avro-wide-read}. A write starts
 * from CSV and a read ends in it. Both sides read what the peer wrote, and the peer reads what
 * Millrace wrote to check it.
 */
final class FormatShapes {
  private static final String HEAP = "256m";
  private static final String ONE_COLUMN = "delim = '\u0001', quote = '', header = false";

  /** A file format with the ending of its files. */
  private enum Format {
    PARQUET("Parquet", false),
    AVRO("Avro", false),
    JSONL("Json", true),
    JSON("Json", true),
    XML("Xml", true),
    XLSX("Excel", false),
    FIXED("Positional", true);

    final String component;
    final boolean isText;

    Format(String component, boolean isText) {
      this.component = component;
      this.isText = isText;
    }

    String ending() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Bench bench;
  private final Format format;
  private final Shape shape;
  private final String name;
  private final String ending;

  private FormatShapes(Bench bench, Format format, Shape shape) {
    this.bench = bench;
    this.format = format;
    this.shape = shape;
    name = format.ending() + "-" + shape.name();
    ending = "." + format.ending() + shape.suffix();
  }

  static void run(Bench bench) throws Exception {
    for (Format format : Format.values()) {
      for (Shape shape : Shape.ALL) {
        if (format.isText || shape.suffix().isEmpty()) {
          FormatShapes workloads = new FormatShapes(bench, format, shape);
          workloads.write();
          workloads.read();
        }
      }
    }
  }

  private void write() throws Exception {
    if (shape.files() > 1 || !bench.wants(name + "-write")) {
      return;
    }
    Path csv = shape.csv(bench);
    Path ours = bench.path("millrace" + ending);
    bench.compare(
        name + "-write",
        job("Delimited, path: '" + csv + "'", settings(ours))
            .check(
                () -> {
                  peerRead(ours).seconds();
                  DuckDb.requireSameRows(DuckDb.text(bench.path("peer.csv")), DuckDb.text(csv));
                }),
        peerWrite(csv));
  }

  private void read() throws Exception {
    if (!bench.wants(name + "-read")) {
      return;
    }
    Path file = bench.path(shape.name() + ending);
    if (!Files.exists(file)) {
      peerWrite(shape.csv(bench)).seconds();
    }
    Path source = shape.files() == 1 ? file : copies(file);
    bench.compare(
        name + "-read",
        job(settings(source), "Delimited, path: millrace.csv")
            .check(
                () ->
                    DuckDb.requireSameRows(
                        DuckDb.text(bench.path("millrace.csv")),
                        DuckDb.text(bench.path("peer.csv")))),
        peerRead(source));
  }

  /** Returns the glob of many copies of a file. */
  private Path copies(Path file) throws IOException {
    Path folder = Files.createDirectories(bench.path(name));
    for (long copy = 0; copy < bench.rows(shape.files()); copy++) {
      Files.copy(file, folder.resolve(copy + ending), StandardCopyOption.REPLACE_EXISTING);
    }
    return folder.resolve("*" + ending);
  }

  private String settings(Path file) {
    String widths = shape.each((column, kind) -> Integer.toString(kind.width), ",");
    return format.component
        + ", path: '"
        + file
        + (format == Format.FIXED ? "', widths: '" + widths + "'" : "'");
  }

  private Contender job(String input, String output) throws Exception {
    return bench.millrace(
        """
        components:
          in: {type: FileInput%s, schema: %s}
          out: {type: FileOutput%s, from: in}
        """
            .formatted(input, shape.schema(), output),
        HEAP);
  }

  private Contender peerWrite(Path csv) {
    Path file = bench.path(shape.name() + ending);
    String copy = "COPY (SELECT %s FROM " + shape.table(csv) + ") TO '" + file + "' (%s)";
    String line =
        shape.each(
            (column, kind) -> "rpad(coalesce(" + column + "::TEXT, ''), " + kind.width + ", ' ')",
            ", ");
    return switch (format) {
      case PARQUET -> bench.duckDb(copy.formatted("*", "FORMAT parquet"));
      case JSONL -> bench.duckDb(copy.formatted("*", "FORMAT json"));
      case JSON -> bench.duckDb(copy.formatted("*", "FORMAT json, ARRAY true"));
      case FIXED ->
          bench.duckDb(
              copy.formatted("concat(" + line + ")", "FORMAT csv, QUOTE '', HEADER false"));
      case AVRO, XML, XLSX -> loop(csv, file);
    };
  }

  private Contender peerRead(Path source) {
    String copy = "COPY (%s) TO 'peer.csv'";
    String json = "FROM read_json('" + source + "', format = '%s', " + shape.sqlColumns() + ")";
    return switch (format) {
      case PARQUET -> bench.duckDb(copy.formatted("FROM '" + source + "'"));
      case JSONL -> bench.duckDb(copy.formatted(json.formatted("newline_delimited")));
      case JSON -> bench.duckDb(copy.formatted(json.formatted("array")));
      case FIXED -> bench.duckDb(copy.formatted("SELECT " + cuts() + " FROM " + lines(source)));
      case AVRO, XML, XLSX -> loop(source, bench.path("peer.csv"));
    };
  }

  private String cuts() {
    AtomicInteger start = new AtomicInteger(1);
    return shape.each(
        (column, kind) ->
            "nullif(trim(substr(line, %s, %s), ' '), '')::%s AS %s"
                .formatted(start.getAndAdd(kind.width), kind.width, kind.sqlType, column),
        ", ");
  }

  /** Text files as a DuckDB table whose one column is {@code line}. */
  static String lines(Path source) {
    return "read_csv('%s', auto_detect = false, %s, columns = {line: 'TEXT'})"
        .formatted(source, ONE_COLUMN);
  }

  private Contender loop(Path from, Path to) {
    String library = format == Format.AVRO ? "Avro" : "Woodstox";
    return bench.java(
        library, BareLoops.class, HEAP, shape.kinds(), from.toString(), to.toString());
  }
}
