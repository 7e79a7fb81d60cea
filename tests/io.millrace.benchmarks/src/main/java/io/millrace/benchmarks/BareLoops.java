package io.millrace.benchmarks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/**
 * The least that a program does to copy rows between CSV and XML, xlsx or Avro with those formats'
 * libraries. It knows the columns' order and types, checks nothing, and has one thread. A row is
 * its values as text, with "" for null.
 */
final class BareLoops {
  private BareLoops() {}

  /** Reads and writes one format. */
  interface Loop {
    void read(Path file, Consumer<String[]> rows) throws Exception;

    void write(List<String> names, Iterator<List<String>> rows, OutputStream out) throws Exception;
  }

  /** Takes the columns' kinds, a file or glob, and where to copy it; or no such, for a total. */
  public static void main(String[] arguments) throws Exception {
    Path from = Path.of(arguments[1]);
    if (arguments.length == 2) {
      System.out.println(total(arguments[0], from));
      return;
    }
    Path to = Path.of(arguments[2]);
    OutputStream stored = Files.newOutputStream(to);
    try (OutputStream out =
        new BufferedOutputStream(
            isCompressed(to) ? new GZIPOutputStream(stored, 1 << 16) : stored, 1 << 16)) {
      if (to.toString().endsWith(".csv")) {
        toCsv(arguments[0], from, out);
      } else {
        fromCsv(from, loop(arguments[0], to), out);
      }
    }
  }

  private static void toCsv(String kinds, Path glob, OutputStream out) throws Exception {
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        DirectoryStream<Path> files =
            Files.newDirectoryStream(
                glob.resolveSibling("."), String.valueOf(glob.getFileName()))) {
      csv.writeRecord(IntStream.range(0, kinds.length()).mapToObj(index -> "c" + index).toList());
      for (Path file : files) {
        loop(kinds, file).read(file, csv::writeRecord);
      }
    }
  }

  private static void fromCsv(Path file, Loop loop, OutputStream out) throws Exception {
    try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(file)) {
      Iterator<List<String>> rows = csv.stream().map(CsvRecord::getFields).iterator();
      loop.write(rows.next(), rows, out);
    }
  }

  /** A number that depends on every value of a file. */
  static long total(String kinds, Path file) throws Exception {
    long[] total = {0};
    loop(kinds, file).read(file, row -> total[0] += Arrays.hashCode(row));
    return total[0];
  }

  private static Loop loop(String letters, Path file) {
    List<Shape.Kind> kinds = letters.chars().mapToObj(Shape.Kind::of).toList();
    String name = file.toString();
    return name.endsWith(".avro")
        ? new AvroLoop(kinds)
        : name.endsWith(".xlsx") ? new XlsxLoop(kinds) : new XmlLoop(kinds.size());
  }

  static boolean isCompressed(Path file) {
    return file.toString().endsWith(".gz");
  }
}
