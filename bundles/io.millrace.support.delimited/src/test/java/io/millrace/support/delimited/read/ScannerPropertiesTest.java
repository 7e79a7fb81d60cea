package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.millrace.api.JobException;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.ReadOptions.EmptyAs;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.write.DelimitedEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ScannerPropertiesTest {
  private static final Schema THREE = Read.schema("a b c");
  private static final List<Dialect> DIALECTS =
      List.of(
          Dialect.CSV,
          new Dialect("\t", "'", "", "\r\n", "NULL"),
          new Dialect(";", "\"", "\\", "\n", ""),
          new Dialect(",", "", "\\", "\n", "\\N"),
          new Dialect("||", "\"", "", "\n", ""),
          new Dialect("||", "", "\\", "\r\n", "\\N"),
          new Dialect("§", "\"", "\\", "~~", ""),
          new Dialect("\1", "", "\\", "\2", "\\N"));

  private static Arbitrary<String> textOf(int longest, String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(longest).map(list -> String.join("", list));
  }

  @Provide
  Arbitrary<String> wellFormed() {
    Arbitrary<String> bare =
        textOf(4, "a", " ", "é", "\t", "long enough to fill words", "x\"", "y\"\"");
    // FastCSV 4.1 joins two records after a lone CR inside quotes; the round trip covers those.
    Arbitrary<String> quoted =
        textOf(5, "a", ",", "\"\"", "\n", "\r\n", "日本").map(text -> '"' + text + '"');
    Arbitrary<String> record =
        Combinators.combine(
                Arbitraries.oneOf(bare, quoted).list().ofSize(3),
                Arbitraries.of("\n", "\r\n", "\r", "\n\n"))
            .as((fields, end) -> String.join(",", fields) + end);
    return Combinators.combine(
            record.list().ofMaxSize(30), Arbitraries.of("", "no,line,end", "a,b,\"c\"", ",,"))
        .as((records, last) -> String.join("", records) + last);
  }

  @Property(seed = "1", tries = 1500)
  void fieldsAndLinesAreFastCsvs(
      @ForAll("wellFormed") String text, @ForAll @IntRange(min = 1, max = 300) int chunk)
      throws IOException {
    List<CsvRecord> expected;
    try (CsvReader<CsvRecord> reference = CsvReader.builder().ofCsvRecord(text)) {
      expected = reference.stream().toList();
    }
    Consumer<Read.With> options =
        with -> {
          with.headless(Dialect.CSV);
          with.emptyAs = chunk % 2 == 0 ? EmptyAs.STRINGS : EmptyAs.AUTO;
          with.chunkBytes = chunk;
        };
    byte[] bytes = text.getBytes(UTF_8);

    assertThat(
            Read.of(THREE, bytes, options).rows.stream()
                .map(row -> row.stream().map(value -> Objects.toString(value, "")).toList()))
        .isEqualTo(expected.stream().map(CsvRecord::getFields).toList());
    assertThat(Read.of(Read.schema("a b"), bytes, options).rejects.stream().map(Read.Reject::line))
        .isEqualTo(expected.stream().map(CsvRecord::getStartingLineNumber).toList());
  }

  @Provide
  Arbitrary<String> anything() {
    return textOf(
        40, "a", "bc", ",", ",", "\"", "\"", "'", "\n", "\r", " ", "\t", "\\", "|", "~", ";", "§",
        "\1", "\2");
  }

  @Property(seed = "2", tries = 6000)
  void whereChunksEndChangesNothing(
      @ForAll("anything") String text,
      @ForAll @IntRange(min = 1, max = 24) int chunk,
      @ForAll @IntRange(max = 11) int dialect,
      @ForAll boolean trim,
      @ForAll @IntRange(max = 2) int outerLines) {
    IntFunction<Object> outcome =
        size -> {
          try {
            Read read =
                Read.of(
                    "a b",
                    text,
                    with -> {
                      with.headless(
                          dialect < DIALECTS.size() ? DIALECTS.get(dialect) : Dialect.CSV);
                      with.trim = trim;
                      with.skipLines = outerLines / 2;
                      with.footerLines = outerLines;
                      with.chunkBytes = size;
                    });
            return List.of(read.rows, read.rejects);
          } catch (JobException e) {
            return e.getMessage().replaceAll(":\\d+:", "");
          }
        };

    assertThat(outcome.apply(chunk)).isEqualTo(outcome.apply(4096));
  }

  @Provide
  Arbitrary<List<String>> values() {
    return Arbitraries.oneOf(anything(), textOf(2, "NULL", "\\N", "N", "plain words only"))
        .injectNull(0.15)
        .list()
        .ofSize(12);
  }

  @Property(seed = "3", tries = 3000)
  void whatIsWrittenIsReadBack(
      @ForAll("values") List<String> values,
      @ForAll @IntRange(max = 7) int index,
      @ForAll @IntRange(min = 1, max = 3) int width,
      @ForAll @IntRange(min = 1, max = 99) int chunk) {
    Dialect dialect = DIALECTS.get(index);
    Schema schema = new Schema(THREE.columns().subList(0, width));
    BatchBuilder batch = new BatchBuilder(schema);
    List<List<String>> rows = new ArrayList<>();
    for (int at = 0; at < values.size(); at += width) {
      rows.add(values.subList(at, at + width));
      batch.addRow(values.subList(at, at + width).toArray());
    }
    TextBuffer text = new TextBuffer(0);
    new DelimitedEncoder(schema, dialect).encode(batch.build(), text, new Read());

    Read read =
        Read.of(
            schema,
            text.toString().getBytes(UTF_8),
            with -> {
              with.headless(dialect);
              with.chunkBytes = chunk;
            });

    assertThat(read.rows).isEqualTo(rows);
  }

  @Provide
  Arbitrary<byte[]> nearlyUtf8() {
    Arbitrary<byte[]> valid =
        textOf(12, "a", "é", "€", "😀", "x".repeat(40)).map(text -> text.getBytes(UTF_8));
    Arbitrary<List<Integer>> edges =
        Arbitraries.of(
                0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4,
                0xF5)
            .list()
            .ofMaxSize(4);
    return Combinators.combine(valid, edges, valid)
        .as(
            (before, middle, after) -> {
              ByteArrayOutputStream bytes = new ByteArrayOutputStream();
              bytes.writeBytes(before);
              middle.forEach(bytes::write);
              bytes.writeBytes(after);
              return bytes.toByteArray();
            });
  }

  @Property(seed = "4", tries = 5000)
  void utf8IsCheckedAsTheJdkChecksIt(@ForAll("nearlyUtf8") byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    boolean invalid =
        UTF_8.newDecoder().decode(in, CharBuffer.allocate(bytes.length), true).isError();

    assertThat(Utf8.firstInvalid(bytes, 0, bytes.length)).isEqualTo(invalid ? in.position() : -1);
  }
}
