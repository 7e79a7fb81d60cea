package io.millrace.components.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.fields.KeptRecords;
import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.tree.Language;
import io.millrace.components.formats.tree.ManyMatches;
import io.millrace.components.formats.tree.Selection;
import io.millrace.components.formats.tree.TreeSplitter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FlatSplitterPropertyTest {
  private static final String[] KEYS = {"\"a\"", "\"b\"", "\"é\"", "\"x\"", "\"\\u0061\""};
  private static final String[] VALUES = {
    "0",
    "-12.50",
    "1e-3",
    "true",
    "false",
    "null",
    "\"\"",
    "\"a long plain text é\"",
    "\"\\\"\\\\\\/\\n\\u00e9\\u0000\"",
    "\"\\ud83d\\ude00\"",
    "[1]"
  };
  private static final String NOISE = "\"\\,:{} 0.-eu\t\u001f";

  @Property(tries = 400, seed = "11")
  void theShortCutGivesJacksonsAnswerOrNone(@ForAll long seed) {
    Random random = new Random(seed);
    Schema schema =
        new Schema(Stream.of("a", "b", "é").map(name -> Column.of(name, DataType.STRING)).toList());
    Selection selection =
        new Selection(
            Language.JSON, schema, new Selection.Options(null, ManyMatches.REJECT, false, 1));
    Splitter flat = FlatSplitter.of(selection, new JsonNodes.Factory(1));
    Splitter jackson = new TreeSplitter(selection, new JsonNodes.Factory(1));
    int taken = 0;
    for (int count = 0; count < 60; count++) {
      byte[] line = line(random).getBytes(UTF_8);
      byte[] data = Arrays.copyOf(line, line.length + 16);
      TextTable quick = new TextTable(3, data, new KeptRecords(""));
      TextTable general = new TextTable(3, data, new KeptRecords(""));
      jackson.splitOrFail(data, 0, line.length, 1, general);
      // In a column, the next value follows at once.
      byte[] values = (new String(line, UTF_8) + "\",\"b\":1}").getBytes(UTF_8);
      TextTable value = new TextTable(3, values, new KeptRecords(""));
      flat.splitOrFail(values, 0, line.length, 1, value);
      assertThat(texts(value)).as(new String(line, UTF_8)).isEqualTo(texts(general));
      if (flat.splitQuickly(data, 0, line.length, 1, quick) >= 0) {
        taken++;
        assertThat(texts(quick)).as(new String(line, UTF_8)).isEqualTo(texts(general));
      } else {
        assertThat(quick.rows()).isZero();
      }
    }
    assertThat(taken).isPositive();
  }

  private static String line(Random random) {
    StringJoiner members = new StringJoiner(random.nextBoolean() ? "," : ", ", "{", "}");
    for (int count = random.nextInt(3); count >= 0; count--) {
      members.add(KEYS[random.nextInt(KEYS.length)] + ":" + VALUES[random.nextInt(VALUES.length)]);
    }
    StringBuilder line = new StringBuilder(members.toString());
    int at = random.nextInt(line.length());
    return switch (random.nextInt(4)) {
      case 0 -> line.deleteCharAt(at).toString();
      case 1 -> line.insert(at, NOISE.charAt(random.nextInt(NOISE.length()))).toString();
      default -> line.toString();
    };
  }

  private static List<String> texts(TextTable table) {
    return IntStream.range(0, 3 * table.rows())
        .mapToObj(cell -> table.fields().text(cell / 3, cell % 3))
        .toList();
  }
}
