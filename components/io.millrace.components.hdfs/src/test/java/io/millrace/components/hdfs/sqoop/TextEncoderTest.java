package io.millrace.components.hdfs.sqoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.support.delimited.read.TextInput;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.hadoop.files.Compression;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class TextEncoderTest {
  private static final Schema TWO_TEXTS =
      Schema.of(Column.of("a", DataType.STRING), Column.of("b", DataType.STRING));

  private static SqoopOutput.Settings settings(
      String separator, String encloser, boolean optional, String escape) {
    return new SqoopOutput.Settings(
        null,
        "d",
        SqoopOutput.IfExists.FAIL,
        Layout.TEXT,
        Compression.NONE,
        separator,
        "\n",
        encloser,
        optional,
        escape,
        "null",
        "null",
        null,
        1,
        "p",
        false,
        List.of());
  }

  /** Returns the text, or the reason why the row was rejected. */
  private static String encode(SqoopOutput.Settings settings, String... values) {
    BatchBuilder rows = new BatchBuilder(TWO_TEXTS);
    rows.addRow((Object[]) values);
    TextBuffer text = new TextBuffer();
    new TextEncoder(TWO_TEXTS, settings, ZoneOffset.UTC)
        .encode(
            rows.build(), text, (batch, row, code, message) -> text.append("rejected: " + message));
    return text.toString();
  }

  @Test
  void enclosesAndEscapesAsSqoopDoes() {
    assertThat(encode(settings(",", "\"", false, "\\"), "say \"hi\"", null))
        .isEqualTo("\"say \\\"hi\\\"\",\"null\"\n");
    assertThat(encode(settings(",", "\"", true, "\\"), "a, b", "5\" \\"))
        .isEqualTo("\"a, b\",5\\\" \\\\\n");
    assertThat(encode(settings(",", null, false, "\\"), "a,b", "c\nd")).isEqualTo("a\\,b,c\\\nd\n");
    assertThat(encode(settings(",", "\"", true, null), "5\"", "")).isEqualTo("5\",\n");
  }

  @Test
  void namesTheFlagThatAValueNeeds() {
    assertThat(encode(settings(",", null, false, null), "a,b", ""))
        .contains("rejected", "--optionally-enclosed-by");
    assertThat(encode(settings(",", null, false, null), "a\rb", "")).contains("rejected");
    assertThat(encode(settings(",", "'", true, null), "it's, so", ""))
        .contains("rejected", "--escaped-by");
    assertThat(encode(settings(",", "'", false, "\\"), "null", ""))
        .contains("rejected", "--null-string");
  }

  @Provide
  Arbitrary<SqoopOutput.Settings> dialects() {
    return Combinators.combine(
            Arbitraries.of(",", "\t", "þ"),
            Arbitraries.of("\"", "'").injectNull(0.3),
            Arbitraries.of(true, false),
            Arbitraries.of("\\", "\"").injectNull(0.3))
        .as(TextEncoderTest::settings);
  }

  @Provide
  Arbitrary<String> values() {
    return Arbitraries.of("a", ",", "\t", "þ", "ÿ", "\"", "'", "\\", "\n", "\r", " ", "null")
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts))
        .injectNull(0.1);
  }

  @Property(seed = "5", tries = 3000)
  void aRowIsRejectedOrReadBackAsItWas(
      @ForAll("dialects") SqoopOutput.Settings settings,
      @ForAll("values") String first,
      @ForAll("values") String second)
      throws Exception {
    String text = encode(settings, first, second);
    if (text.startsWith("rejected")) {
      assertThat(settings.escapedBy() == null || "null".equals(first) || "null".equals(second))
          .isTrue();
      return;
    }
    List<List<Object>> rows = new ArrayList<>();
    Output output =
        (Output)
            java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Output.class},
                (proxy, method, arguments) -> {
                  assertThat(method.getName()).as(text).isEqualTo("emit");
                  Batch batch = (Batch) arguments[arguments.length - 1];
                  IntStream.range(0, batch.size())
                      .forEach(row -> rows.add(Arrays.asList(batch.row(row))));
                  return null;
                });
    List<TextInput> file = List.of(TextInput.of("part", text.getBytes(UTF_8)));
    try (Splits splits = PartReader.text(file, TWO_TEXTS, settings, ZoneOffset.UTC, note -> {})) {
      splits.next().read(output);
    }
    assertThat(rows).as(text).containsExactly(Arrays.asList(first, second));
  }
}
