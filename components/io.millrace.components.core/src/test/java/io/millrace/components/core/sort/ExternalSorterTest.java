package io.millrace.components.core.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.JobException;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.channels.ClosedChannelException;
import java.text.CollationKey;
import java.text.Collator;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ExternalSorterTest {
  private static final long[] BUDGETS = {1, 64 << 10, 1 << 20, 1 << 30};
  private static final String[] LETTERS = {
    "a", "A", "b", "\0", "é", "É", "\uffee", "😀", "shared prefix/"
  };
  private static final double[] ODD_NUMBERS = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -1.5
  };
  private static final List<DataType> TYPES =
      Stream.concat(
              Stream.of(Kind.values()).map(DataType::of),
              Stream.of(DataType.decimal(18, 2), DataType.STRING, DataType.STRING))
          .toList();
  private static final Column NUMBER = Column.of("number", DataType.INT);

  @Property(seed = "1", tries = 250)
  void sortsAsAListDoes(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    List<Column> columns = new ArrayList<>();
    List<SortKey> keys = new ArrayList<>();
    for (int index = 0, count = random.nextInt(4); index < count; index++) {
      columns.add(Column.of("key" + index, TYPES.get(random.nextInt(TYPES.size()))));
      Locale locale = random.nextInt(6) == 0 ? Locale.GERMAN : null;
      keys.add(
          new SortKey(
              index, random.nextBoolean(), random.nextBoolean(), random.nextInt(3) == 0, locale));
    }
    int variety = 1 << random.nextInt(12);
    int nullsInTen = random.nextInt(2) * random.nextInt(11);
    List<Object[]> rows = new ArrayList<>();
    for (int row = 0, count = random.nextInt(1 << random.nextInt(13)); row < count; row++) {
      List<Object> values = new ArrayList<>();
      for (Column column : columns) {
        Random few = new Random(seed * 31 + random.nextInt(variety) * 0x9E3779B97F4A7C15L);
        values.add(random.nextInt(10) < nullsInTen ? null : value(column.type(), few));
      }
      values.add(row);
      rows.add(values.toArray());
    }
    columns.add(NUMBER);
    SortRig rig = new SortRig(BUDGETS[random.nextInt(BUDGETS.length)], 1 + random.nextInt(4));
    assertSorts(rig, new Schema(columns), rows, keys, random);
  }

  @Test
  void aSmallInputNeverTouchesTheDisk() throws Exception {
    SortRig rig = new SortRig(64 << 20, 2);
    assertSortsTexts(rig, 5000, random -> "key " + random.nextInt());
    assertThat(rig.spills()).isEmpty();
  }

  @Test
  void manyRunsTakeSeveralPassesAndLeaveNothingBehind() throws Exception {
    SortRig rig = new SortRig(256 << 10, 3);
    assertSortsTexts(rig, 100_000, random -> "key " + random.nextInt(50_000));
    assertThat(rig.spills()).hasSizeGreaterThan(1);
    assertThat(rig.peak()).isLessThanOrEqualTo(rig.budget());
    assertThat(rig.reserved()).isZero();
    for (Spill spill : rig.spills()) {
      assertThatThrownBy(() -> spill.read(0)).isInstanceOf(ClosedChannelException.class);
    }
  }

  @Test
  void oneValueThroughoutKeepsTheInputsOrder() throws Exception {
    assertSortsTexts(new SortRig(256 << 10, 4), 20_000, random -> "the same for all");
  }

  @Test
  void keysThatAreEachOthersPrefixesNeedNoDeepStack() throws Exception {
    assertSortsTexts(new SortRig(1 << 30, 1), 2000, random -> "x".repeat(random.nextInt(20_000)));
  }

  @Test
  void rowsLargerThanTheBudgetGetThrough() throws Exception {
    assertSortsTexts(
        new SortRig(64 << 10, 2),
        600,
        random -> "y".repeat(random.nextInt(50) == 0 ? 200_000 : 1) + random.nextInt());
  }

  @Test
  void mixedObjectsSortByKindAndThenByValue() throws Exception {
    List<Object> sorted =
        List.of(
            false,
            Double.NEGATIVE_INFINITY,
            -10L,
            new BigDecimal("-9.5"),
            -9,
            0.0,
            0.25f,
            9,
            BigInteger.TEN,
            Long.MAX_VALUE - 1,
            Long.MAX_VALUE,
            Double.NaN,
            "",
            "a",
            "a\0",
            "b",
            LocalDate.of(1969, 1, 1),
            LocalDate.of(2026, 1, 1),
            List.of(),
            List.of(1),
            List.of(1, 0),
            List.of(2),
            Map.of(),
            Map.of("a", 2),
            Map.of("a", 2, "b", 0),
            Map.of("a", 10),
            Map.of("b", 0));
    List<Object> shuffled = new ArrayList<>(sorted);
    Collections.shuffle(shuffled, new Random(1));
    assertThat(sortObjects(shuffled)).isEqualTo(sorted);
  }

  @Test
  void anObjectWithoutAnOrderIsRefused() {
    assertThatThrownBy(() -> sortObjects(List.of(new Object())))
        .isInstanceOf(JobException.class)
        .hasMessageStartingWith("column any holds a java.lang.Object, which has no order");
  }

  private static List<Object> sortObjects(List<Object> values) throws Exception {
    Schema schema = Schema.of(Column.of("any", DataType.OBJECT));
    BatchBuilder rows = new BatchBuilder(schema);
    values.forEach(value -> rows.addRow(value));
    return new SortRig(1, 1)
        .sort(schema, List.of(rows.build()), List.of(SortKey.ascending(0)), new Random(1)).stream()
            .map(row -> row[0])
            .toList();
  }

  private static void assertSortsTexts(SortRig rig, int count, Function<Random, String> text)
      throws Exception {
    Random random = new Random(1);
    List<Object[]> rows =
        IntStream.range(0, count).mapToObj(row -> new Object[] {text.apply(random), row}).toList();
    Schema schema = Schema.of(Column.of("text", DataType.STRING), NUMBER);
    assertSorts(rig, schema, rows, List.of(SortKey.ascending(0)), random);
  }

  private static void assertSorts(
      SortRig rig, Schema schema, List<Object[]> rows, List<SortKey> keys, Random random)
      throws Exception {
    List<Batch> batches = new ArrayList<>();
    BatchBuilder batch = new BatchBuilder(schema);
    for (int row = 0; row < rows.size(); row++) {
      batch.addRow(rows.get(row));
      if (batch.size() == 200 || random.nextInt(100) == 0 || row == rows.size() - 1) {
        batches.add(batch.build());
      }
    }
    Comparator<Object[]> order = (left, right) -> 0;
    for (SortKey key : keys) {
      Comparator<Object> values = comparator(schema.column(key.column()).type(), key);
      values = key.descending() ? values.reversed() : values;
      order =
          order.thenComparing(
              row -> row[key.column()],
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    List<Object[]> expected = new ArrayList<>(rows);
    expected.sort(order);
    List<Object[]> sorted = rig.sort(schema, batches, keys, random);
    assertThat(sorted.size()).isEqualTo(expected.size());
    for (int row = 0; row < sorted.size(); row++) {
      if (!Arrays.deepEquals(sorted.get(row), expected.get(row))) {
        assertThat(sorted.get(row)).as("row %d", row).isEqualTo(expected.get(row));
      }
    }
  }

  @SuppressWarnings("unchecked")
  private static Comparator<Object> comparator(DataType type, SortKey key) {
    return switch (type.kind()) {
      case STRING -> textComparator(key);
      case FLOAT, DOUBLE ->
          Comparator.comparingDouble(value -> ((Number) value).doubleValue() + 0.0);
      case UUID -> Comparator.comparing(Object::toString);
      case BYTES -> (left, right) -> Arrays.compareUnsigned((byte[]) left, (byte[]) right);
      case DOCUMENT -> Comparator.comparing(value -> (Long) ((Map<?, ?>) value).get("n"));
      default -> (left, right) -> ((Comparable<Object>) left).compareTo(right);
    };
  }

  private static Comparator<Object> textComparator(SortKey key) {
    if (key.locale() != null) {
      Collator collator = Collator.getInstance(key.locale());
      collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
      collator.setStrength(key.ignoreCase() ? Collator.SECONDARY : Collator.TERTIARY);
      Map<Object, CollationKey> known = new HashMap<>();
      return Comparator.comparing(
          text ->
              known.computeIfAbsent(text, unknown -> collator.getCollationKey((String) unknown)));
    }
    return Comparator.comparing(
        text ->
            (key.ignoreCase() ? ((String) text).toLowerCase(Locale.ROOT) : (String) text)
                .codePoints()
                .toArray(),
        Arrays::compare);
  }

  private static Object value(DataType type, Random random) {
    long number = random.nextLong() >> random.nextInt(64);
    boolean odd = random.nextInt(4) == 0;
    double oddNumber = ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)];
    return switch (type.kind()) {
      case STRING -> text(random);
      case BOOLEAN -> odd;
      case SHORT -> (short) number;
      case INT -> (int) number;
      case LONG, OBJECT -> odd ? Long.MIN_VALUE + (number >> 63) : number;
      case FLOAT -> odd ? (float) oddNumber : Float.intBitsToFloat(random.nextInt());
      case DOUBLE -> odd ? oddNumber : Double.longBitsToDouble(random.nextLong());
      case DECIMAL ->
          type.size() == 0
              ? BigDecimal.valueOf(number, random.nextInt(3))
                  .pow(3)
                  .multiply(new BigDecimal(odd ? "1.0" : "1"))
              : BigDecimal.valueOf(number / 10, 2);
      case DATE -> LocalDate.ofEpochDay((int) number);
      case TIME -> LocalTime.MIDNIGHT.plusNanos(number);
      case TIMESTAMP -> LocalDateTime.of(1970, 1, 1, 0, 0).plusNanos(number);
      case INSTANT -> Instant.EPOCH.plusNanos(number);
      case UUID -> new UUID(number, random.nextLong());
      case BYTES -> text(random).getBytes(UTF_8);
      case DOCUMENT -> Map.of("n", number);
    };
  }

  private static String text(Random random) {
    return random
        .ints(random.nextInt(10), 0, LETTERS.length)
        .mapToObj(letter -> LETTERS[letter])
        .collect(Collectors.joining());
  }
}
