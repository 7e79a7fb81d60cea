package io.millrace.support.delimited.read;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.ReadOptions.Header;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Times the reader against FastCSV on one thread, for the comma-separated UTF-8 files named as
 * arguments. Both check the encoding and make every field available as text; nothing is typed.
 */
final class ScannerBenchmark {
  private static final int ROUNDS = 4;

  private ScannerBenchmark() {}

  public static void main(String[] files) throws Exception {
    for (String name : files) {
      Path file = Path.of(name);
      long ours = Long.MAX_VALUE;
      long theirs = Long.MAX_VALUE;
      for (int round = 0; round < ROUNDS; round++) {
        long start = System.nanoTime();
        long ourFields = millrace(file);
        long middle = System.nanoTime();
        long theirFields = fastCsv(file);
        theirs = Math.min(theirs, System.nanoTime() - middle);
        ours = Math.min(ours, middle - start);
        if (ourFields != theirFields) {
          throw new AssertionError(ourFields + " fields against FastCSV's " + theirFields);
        }
      }
      System.out.printf(
          "%s: %d ms, FastCSV %d ms, %.1f times%n",
          file.getFileName(), ours / 1_000_000, theirs / 1_000_000, (double) theirs / ours);
    }
  }

  private static long fastCsv(Path file) throws IOException {
    long fields = 0;
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
      for (CsvRecord record : reader) {
        fields += record.getFieldCount();
      }
    }
    return fields;
  }

  private static long millrace(Path file) throws Exception {
    TextInput input =
        new TextInput() {
          @Override
          public String name() {
            return file.toString();
          }

          @Override
          public InputStream open() throws IOException {
            return Files.newInputStream(file);
          }
        };
    ReadOptions options = ReadOptions.of(Dialect.CSV, Header.NONE);
    Schema schema =
        Read.schema(
            IntStream.range(0, HeaderGuess.of(input, options).fields().size())
                .mapToObj(index -> "c" + index)
                .collect(Collectors.joining(" ")));
    LongAdder fields = new LongAdder();
    Read output =
        new Read() {
          @Override
          public void emit(String name, Batch batch) {
            for (int index = 0; index < schema.size(); index++) {
              fields.add(batch.column(index).size());
            }
          }
        };
    try (DelimitedReader reader =
        new DelimitedReader(List.of(input), schema, options, note -> {})) {
      for (Splits.Split split = reader.next(); split != null; split = reader.next()) {
        split.read(output);
      }
    }
    return fields.sum();
  }
}
