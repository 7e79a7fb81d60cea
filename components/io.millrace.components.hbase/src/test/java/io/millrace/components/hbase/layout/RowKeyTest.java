package io.millrace.components.hbase.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RowKeyTest {
  private static final Schema PARTS =
      Schema.of(
          Column.of("a", DataType.STRING).asKey(),
          Column.of("b", DataType.STRING).asKey(),
          Column.of("c", DataType.INT).asKey());

  private record Keys(CellFormat cells, boolean escapeKey) implements LayoutSettings {
    @Override
    public List<String> rowKey() {
      return List.of();
    }

    @Override
    public String family() {
      return "cf";
    }

    @Override
    public Map<String, CellSetting> mapping() {
      return Map.of();
    }

    @Override
    public CellFormat keyFormat() {
      return null;
    }

    @Override
    public String keySeparator() {
      return "_";
    }

    RowKey key() {
      return Layout.forWriting(PARTS, this, ZoneOffset.UTC, false).key();
    }
  }

  private static byte[] encode(RowKey key, Object... values) {
    BatchBuilder batch = new BatchBuilder(PARTS);
    batch.addRow(values);
    return key.encode(batch.build(), 0, new ByteSink(), new ByteSink());
  }

  @Provide
  Arbitrary<String> awkward() {
    return Arbitraries.strings().withChars("a_\\\0\1ÿ").ofMaxLength(5);
  }

  /** What can be taken apart again cannot collide. */
  @Property(seed = "1", tries = 2000)
  void aKeyGivesItsPartsBackOrIsRefused(
      @ForAll("awkward") String a,
      @ForAll("awkward") String b,
      @ForAll int c,
      @ForAll CellFormat format,
      @ForAll boolean escape) {
    RowKey key = new Keys(format, escape).key();
    if (!escape && format != CellFormat.BINARY && a.contains("_")) {
      assertThatThrownBy(() -> encode(key, a, b, c)).hasMessageContaining("escapeKey: true");
    } else {
      Object[] parts = new Object[3];
      key.decode(encode(key, a, b, c), parts);
      assertThat(parts).containsExactly(a, b, c);
    }
  }

  @Property(seed = "2", tries = 2000)
  void anyBytesAreReadOrRejected(
      @ForAll("awkward") String text, @ForAll CellFormat format, @ForAll boolean escape) {
    byte[] bytes = (text + text).getBytes(ISO_8859_1);
    Throwable fault =
        catchThrowable(() -> new Keys(format, escape).key().decode(bytes, new Object[3]));
    assertThat(fault == null || fault instanceof ValueException).as("%s", fault).isTrue();
  }

  @Property(seed = "3")
  void binaryKeysSortAsTheirParts(@ForAll("awkward") String one, @ForAll("awkward") String other) {
    RowKey key = new Keys(CellFormat.BINARY, true).key();
    int order = Arrays.compareUnsigned(encode(key, one, "z", 1), encode(key, other, "z", 1));
    assertThat(Integer.signum(order)).isEqualTo(Integer.signum(one.compareTo(other)));
  }

  @Property(seed = "4")
  void shellTextGivesItsBytesBack(@ForAll byte[] bytes) {
    assertThat(ShellText.parse(ShellText.format(bytes))).isEqualTo(bytes);
  }

  @Test
  void anUnescapedKeyIsSqoops() {
    assertThat(encode(new Keys(CellFormat.SQOOP, false).key(), "a\\", "b_c", 7))
        .asString(UTF_8)
        .isEqualTo("a\\_b_c_7");
  }
}
