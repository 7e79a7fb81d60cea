package io.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

/** The short cuts by which Java values become stored ones give the general way's answers. */
class StoredValuesTest {
  @Property(seed = "31", tries = 3000)
  void aDoubleOfFewDigitsIsTheDecimalThatItPrintsAs(
      @ForAll @LongRange(min = -999_999_999_999L, max = 999_999_999_999L) long digits,
      @ForAll @IntRange(max = 14) int places) {
    double number = BigDecimal.valueOf(digits, places).doubleValue();
    for (double near : new double[] {number, Math.nextUp(number), Math.nextDown(number)}) {
      BigDecimal printed = new BigDecimal(Double.toString(near));
      assertThat(Values.fit(DataType.DECIMAL, near))
          .isEqualTo(Values.fit(DataType.DECIMAL, printed));
    }
  }

  @Property(seed = "32", tries = 300)
  void textsComeBackAsTheyWereAdded(
      @ForAll @Size(max = 20)
          List<@StringLength(max = 40) @Chars({'a', '\0', '\177', '\200', 'é'}) String> texts,
      @ForAll @IntRange(min = 1, max = 40) int longest) {
    VectorBuilder builder = VectorBuilder.of(DataType.string(longest), 0);
    List<String> fitting = new ArrayList<>();
    for (String text : texts) {
      if (text.length() <= longest) {
        builder.add(text);
        fitting.add(text);
      } else {
        assertThatThrownBy(() -> builder.add(text)).isInstanceOf(ValueException.class);
      }
    }
    Vector vector = builder.build();
    assertThat(IntStream.range(0, vector.size()).mapToObj(vector::get))
        .containsExactlyElementsOf(fitting);
  }
}
