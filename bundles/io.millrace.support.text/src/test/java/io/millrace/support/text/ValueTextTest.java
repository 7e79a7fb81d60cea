package io.millrace.support.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.VectorBuilder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextTest {
  @Provide
  Arbitrary<Object> values() {
    Arbitrary<Instant> instants =
        Combinators.combine(
                Arbitraries.longs().between(-70_000_000_000L, 300_000_000_000L),
                Arbitraries.integers().between(0, 999_999_999))
            .as((seconds, nanos) -> Instant.ofEpochSecond(seconds, nanos));
    return Arbitraries.<Object>oneOf(
        List.of(
            Arbitraries.of(true, false),
            Arbitraries.shorts(),
            Arbitraries.integers(),
            Arbitraries.longs(),
            Arbitraries.integers().map(Float::intBitsToFloat),
            Arbitraries.longs().map(Double::longBitsToDouble),
            Arbitraries.bigDecimals().ofScale(9),
            instants,
            instants.map(instant -> LocalDate.ofInstant(instant, ZoneOffset.UTC)),
            instants.map(instant -> LocalTime.ofInstant(instant, ZoneOffset.UTC)),
            instants.map(instant -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC)),
            Arbitraries.longs().map(bits -> new UUID(bits, ~bits)),
            Arbitraries.bytes().array(byte[].class)));
  }

  @Property(seed = "1", tries = 3000)
  void everyValueSurvivesItsTextAndAVector(@ForAll("values") Object value) {
    DataType type =
        DataType.of(
            Stream.of(Kind.values())
                .filter(kind -> kind.javaClass().isInstance(value))
                .findFirst()
                .get());
    VectorBuilder vector = VectorBuilder.of(type, 1);
    vector.add(ValueText.parse(type, ValueText.format(value)));
    assertThat(vector.build().get(0)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int          | 2147483648
      short        | 1.5
      decimal(4,2) | 100
      decimal(4,2) | 0.125
      decimal      | 1e999999999
      float        | 1e39
      string(2)    | abc
      date         | 2026-02-30
      uuid         | 1-1-1-1-1
      """)
  void nothingIsRoundedCutOrWrapped(String type, String text) {
    assertThatThrownBy(() -> ValueText.parse(DataType.parse(type), text))
        .isInstanceOf(ValueException.class);
  }
}
