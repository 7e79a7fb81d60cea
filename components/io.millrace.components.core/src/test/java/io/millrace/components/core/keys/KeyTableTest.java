package io.millrace.components.core.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  private static final List<DataType> TYPES =
      List.of(
          DataType.STRING,
          DataType.LONG,
          DataType.INT,
          DataType.DOUBLE,
          DataType.DECIMAL,
          DataType.UUID,
          DataType.TIMESTAMP,
          DataType.OBJECT);

  /** The keys of any types, in any batches, get the ids that a map of their values gives. */
  @Property(tries = 150, seed = "20270101")
  void numbersKeysAsAMapDoes(@ForAll long seed) {
    Random random = new Random(seed);
    List<DataType> types = new ArrayList<>();
    for (int count = random.nextInt(4); count > 0; count--) {
      types.add(TYPES.get(random.nextInt(TYPES.size())));
    }
    KeyTable table = new KeyTable(types);
    Keys keys = new Keys(types);
    Map<List<Object>, Integer> expected = new HashMap<>();
    for (int batch = 0; batch < 6; batch++) {
      int size = 1 + random.nextInt(400);
      Vector[] columns = new Vector[types.size()];
      Arrays.setAll(columns, i -> column(types.get(i), size, random));
      int[] known = new int[size];
      int[] ids = new int[size];
      Arrays.setAll(known, row -> expected.getOrDefault(keyOf(columns, row), KeyTable.ABSENT));
      Arrays.setAll(
          ids, row -> expected.computeIfAbsent(keyOf(columns, row), k -> expected.size()));

      assertThat(table.find(keys.load(columns, size))).isEqualTo(known);
      assertThat(table.add(keys)).isEqualTo(ids);
    }
  }

  @Test
  void tellsApartObjectsWhoseHashesCollide() {
    List<DataType> types = List.of(DataType.OBJECT);
    VectorBuilder values = VectorBuilder.of(DataType.OBJECT, 3);
    List.of("Aa", "BB", "Aa").forEach(values::add);

    int[] ids = new KeyTable(types).add(new Keys(types).load(new Vector[] {values.build()}, 3));

    assertThat(ids).containsExactly(0, 1, 0);
  }

  @Property(tries = 100, seed = "20270101")
  void ordersPositions(@ForAll long seed) {
    Random random = new Random(seed);
    long[] positions = new long[random.nextInt(300)];
    Arrays.setAll(positions, i -> (long) random.nextInt(5000) << 36 | random.nextInt(100_000));

    int[] order = Positions.order(positions, positions.length);

    assertThat(Arrays.stream(order).mapToLong(i -> positions[i]).toArray())
        .isEqualTo(Arrays.stream(positions).sorted().toArray());
  }

  private static Vector column(DataType type, int size, Random random) {
    VectorBuilder values = VectorBuilder.of(type, size);
    for (int row = 0; row < size; row++) {
      values.add(random.nextInt(10) == 0 ? null : value(type, random));
    }
    return values.build();
  }

  private static Object value(DataType type, Random random) {
    long[] edges = {0, -1, 1, Long.MIN_VALUE, Long.MAX_VALUE, random.nextInt(500)};
    long edge = edges[random.nextInt(edges.length)];
    return switch (type.kind()) {
      case STRING ->
          "\0".repeat(random.nextInt(20))
              + "é".repeat(random.nextInt(3))
              + "a".repeat(random.nextInt(3));
      case INT -> (Object) (int) edge;
      case DOUBLE -> List.of(0.0, -0.0, Double.NaN, (double) edge).get(random.nextInt(4));
      case DECIMAL ->
          BigDecimal.valueOf(edge).setScale(random.nextInt(30), RoundingMode.UNNECESSARY);
      case UUID -> new UUID(edge, edges[random.nextInt(edges.length)]);
      case TIMESTAMP -> LocalDateTime.ofEpochSecond((int) edge, random.nextInt(2), ZoneOffset.UTC);
      default -> (Object) edge;
    };
  }

  private static List<Object> keyOf(Vector[] columns, int row) {
    List<Object> key = new ArrayList<>();
    for (Vector column : columns) {
      Object value = column.get(row);
      if (value instanceof BigDecimal decimal) {
        value = decimal.stripTrailingZeros();
      } else if (value instanceof Double number) {
        value = number + 0.0;
      }
      key.add(value);
    }
    return key;
  }
}
