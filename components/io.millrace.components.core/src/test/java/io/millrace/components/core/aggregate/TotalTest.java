package io.millrace.components.core.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TotalTest {
  /** However the values are shared between two totals, their merger is the exact sum. */
  @Property(tries = 200, seed = "20270101")
  void addsDoublesExactly(@ForAll long seed, @ForAll boolean squares) {
    Random random = new Random(seed);
    int range = List.of(4, 60, 1000).get(random.nextInt(3));
    List<Object> values = new ArrayList<>();
    BigDecimal expected = BigDecimal.ZERO;
    for (int i = 0; i < 40; i++) {
      double value = Math.scalb(random.nextDouble() - 0.5, random.nextInt(2 * range) - range);
      values.add(value);
      expected = expected.add(new BigDecimal(value).pow(squares ? 2 : 1));
    }

    Total total = totalOf(DataType.DOUBLE, values, random.nextInt(values.size()), squares);

    assertThat(total.exact(0)).isEqualByComparingTo(expected);
    assertThat(total.nearest(0)).isEqualTo(Double.parseDouble(expected.toString()));
  }

  @Property(tries = 200, seed = "20270101")
  void addsLongsExactly(@ForAll long seed, @ForAll boolean squares) {
    Random random = new Random(seed);
    List<Object> values = new ArrayList<>();
    BigDecimal expected = BigDecimal.ZERO;
    for (int i = 0; i < 40; i++) {
      long value = random.nextLong() >> (random.nextBoolean() ? 0 : 32);
      values.add(value);
      expected = expected.add(BigDecimal.valueOf(value).pow(squares ? 2 : 1));
    }

    Total total = totalOf(DataType.LONG, values, random.nextInt(values.size()), squares);

    assertThat(total.exact(0)).isEqualByComparingTo(expected);
    assertThat(total.count(0)).isEqualTo(values.size());
  }

  private static Total totalOf(DataType type, List<Object> values, int cut, boolean squares) {
    Total first = totalOf(type, values.subList(0, cut), squares);
    Total second = totalOf(type, values.subList(cut, values.size()), squares);
    first.merge(0, second.cells, second.object(0));
    return first;
  }

  private static Total totalOf(DataType type, List<Object> values, boolean squares) {
    BatchBuilder rows = new BatchBuilder(Schema.of(Column.of("n", type)));
    values.forEach(rows::addRow);
    Total total = Total.of(0, type, squares);
    total.grow(1);
    total.add(new int[values.size()], rows.build(), 0);
    return total;
  }
}
