package io.millrace.components.jdbc.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class BinaryFormatTest {
  @Property(tries = 300, seed = "1")
  void aScaledLongComesBack(
      @ForAll @LongRange(min = -999_999_999_999_999_999L, max = 999_999_999_999_999_999L)
          long unscaled,
      @ForAll @IntRange(max = 18) int scale) {
    byte[] data = new byte[Numerics.width(Math.max(Math.abs(unscaled), 123_456), scale)];
    Numerics.write(unscaled, scale, data, 0, data.length);
    assertThat(Numerics.readUnscaled(data, 0, scale)).isEqualTo(unscaled);
    assertThat(Numerics.read(data, 0)).isEqualTo(BigDecimal.valueOf(unscaled, scale));
  }

  @Property(tries = 300, seed = "2")
  void aWideDecimalComesBack(
      @ForAll long high, @ForAll long low, @ForAll @IntRange(max = 60) int scale) {
    BigDecimal number =
        BigDecimal.valueOf(high)
            .movePointRight(19)
            .add(BigDecimal.valueOf(low))
            .movePointLeft(scale);
    assertThat(Numerics.read(Numerics.bytes(number), 0)).isEqualTo(number);
  }

  @Property(tries = 300, seed = "3")
  void numbersAreBigEndian(@ForAll long value) {
    byte[] data = new byte[Long.BYTES];
    Wire.putLong(data, 0, value);
    ByteBuffer expected = ByteBuffer.wrap(data);
    assertThat(expected.getLong(0)).isEqualTo(value).isEqualTo(Wire.getLong(data, 0));
    assertThat(Wire.getShort(data, 3)).isEqualTo(expected.getShort(3));
  }
}
