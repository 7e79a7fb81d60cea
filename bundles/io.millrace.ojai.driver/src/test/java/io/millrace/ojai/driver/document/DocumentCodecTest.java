package io.millrace.ojai.driver.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.ojai.Document;
import org.ojai.exceptions.EncodingException;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

class DocumentCodecTest {
  private static final byte[] KEY = Keys.of("a");

  @Property(tries = 400, seed = "1")
  void aTreeComesBackWithItsTypesAndOrder(@ForAll("trees") Map<String, Object> tree) {
    byte[] stored = DocumentCodec.encode(tree);
    Map<String, Object> read = DocumentCodec.decode(KEY, stored);

    assertThat(read).isEqualTo(tree);
    assertThat(DocumentCodec.encode(read)).isEqualTo(stored);
  }

  @Property(tries = 400, seed = "2")
  void ojaisOwnDocumentsEncodeAsTheirTrees(@ForAll("trees") Map<String, Object> tree) {
    assertThat(DocumentCodec.encode(Trees.toDocument(tree))).isEqualTo(DocumentCodec.encode(tree));
  }

  @Property(tries = 300, seed = "3")
  void keysSortAsTheirIdsDo(@ForAll("ids") Object left, @ForAll("ids") Object right) {
    assertThat(Keys.idOf(Keys.of(left))).isEqualTo(left);
    assertThat(Integer.signum(Arrays.compareUnsigned(Keys.of(left), Keys.of(right))))
        .isEqualTo(Integer.signum(Ordering.compare(left, right)));
  }

  @Test
  void aPackedDocumentIsAnOrdinaryOneOnceItIsUsed() {
    Document packed = PackedDocument.of(Map.of("_id", "a", "n", 1));
    assertThat(Trees.idOf(packed)).isEqualTo("a");
    assertThat(PackedDocument.in(packed).tree()).isEqualTo(Map.of("_id", "a", "n", 1));

    packed.set("n", packed.getInt("n") + 1);

    assertThat(DocumentCodec.decode(KEY, DocumentCodec.encode(packed))).containsEntry("n", 2);
  }

  @Test
  void whatWouldNotComeBackIsRefused() {
    Map<String, Object> loop = new HashMap<>();
    loop.put("self", loop);

    assertThatThrownBy(() -> DocumentCodec.encode(loop)).hasMessageContaining("500 levels at most");
    assertThatThrownBy(() -> DocumentCodec.encode(Map.of("a", "\uD83D")))
        .isInstanceOf(EncodingException.class);
    assertThatThrownBy(() -> DocumentCodec.encode(Map.of("a", BigInteger.ONE)))
        .hasMessageContaining("no type for a java.math.BigInteger");
  }

  @Test
  void aNewerFormatIsRefusedByName() {
    assertThatThrownBy(() -> DocumentCodec.decode(KEY, new byte[] {2, 0}))
        .hasMessageContaining("has format version 2");
  }

  @Provide
  Arbitrary<Map<String, Object>> trees() {
    return maps(3)
        .map(
            fields -> {
              Map<String, Object> tree = Trees.single("_id", "a");
              tree.putAll(fields);
              return tree;
            });
  }

  @Provide
  Arbitrary<Object> ids() {
    return Arbitraries.<Object>oneOf(texts().filter(text -> !text.isEmpty()), binaries(1));
  }

  private static Arbitrary<Map<String, Object>> maps(int depth) {
    return Combinators.combine(texts(), values(depth))
        .as(Trees::single)
        .list()
        .ofMaxSize(4)
        .map(
            fields -> {
              Map<String, Object> map = new LinkedHashMap<>();
              fields.forEach(map::putAll);
              return map;
            });
  }

  private static Arbitrary<Object> values(int depth) {
    Arbitrary<Object> leaves =
        Arbitraries.<Object>oneOf(
            texts(),
            binaries(0),
            Arbitraries.of(true, false, Double.NaN, -0.0, Float.NEGATIVE_INFINITY),
            Arbitraries.bytes(),
            Arbitraries.shorts(),
            Arbitraries.integers(),
            Arbitraries.longs(),
            Arbitraries.integers().map(Float::intBitsToFloat).filter(number -> !number.isNaN()),
            Arbitraries.longs().map(Double::longBitsToDouble).filter(number -> !number.isNaN()),
            Combinators.combine(Arbitraries.bigIntegers(), Arbitraries.integers().between(-40, 40))
                .as((digits, scale) -> new BigDecimal(digits.pow(3), scale)),
            Arbitraries.integers().between(-3_000_000, 3_000_000).map(ODate::fromDaysSinceEpoch),
            Arbitraries.integers().between(0, 86_399_999).map(OTime::fromMillisOfDay),
            Arbitraries.longs().between(-1L << 50, 1L << 50).map(OTimestamp::new),
            Arbitraries.longs().between(-1L << 50, 1L << 50).map(OInterval::new));
    Arbitrary<Object> values =
        depth == 0
            ? leaves
            : Arbitraries.<Object>oneOf(
                leaves, maps(depth - 1), values(depth - 1).list().ofMaxSize(3));
    return values.injectNull(0.1);
  }

  private static Arbitrary<String> texts() {
    return Arbitraries.of(
            "a", "A", ".", "`", "[0]", "\0", "é", "\uFFFD", "😀", "$date", "x".repeat(200))
        .list()
        .ofMaxSize(3)
        .map(parts -> String.join("", parts));
  }

  private static Arbitrary<ByteBuffer> binaries(int least) {
    return Arbitraries.bytes()
        .array(byte[].class)
        .ofMinSize(least)
        .ofMaxSize(6)
        .map(ByteBuffer::wrap);
  }
}
