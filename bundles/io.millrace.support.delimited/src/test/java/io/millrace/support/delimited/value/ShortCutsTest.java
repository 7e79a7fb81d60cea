package io.millrace.support.delimited.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.text.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Holds the byte-level parsers and writers to the general ones, which the JDK backs. */
class ShortCutsTest {
  private static final String EDITS = "0123456789-+.,:/ TZeapM";

  @Provide
  Arbitrary<DataType> types() {
    return Arbitraries.of(
            "boolean short int long float double decimal(10,2) decimal(18,0) decimal(18,9) decimal(18,18) decimal(3,2) date time timestamp instant uuid"
                .split(" "))
        .map(DataType::parse);
  }

  private static Object value(DataType type, Random random) {
    long number = random.nextLong() >> random.nextInt(64);
    int nanos =
        (int)
            (random.nextInt(1_000_000_000)
                / Digits.powerOfTen(random.nextInt(10))
                * Digits.powerOfTen(random.nextInt(10))
                % 1_000_000_000);
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(
            random.nextLong() % 300_000_000_000L, random.nextBoolean() ? 0 : nanos, ZoneOffset.UTC);
    BigDecimal fraction =
        BigDecimal.valueOf(
            number, random.nextBoolean() ? random.nextInt(9) : random.nextInt(30) - 4);
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case SHORT -> (Object) (short) number;
      case INT -> (Object) (int) number;
      case LONG -> (Object) (random.nextInt(99) == 0 ? Long.MIN_VALUE : number);
      case FLOAT -> (Object) fraction.floatValue();
      case DOUBLE -> (Object) fraction.doubleValue();
      case DECIMAL -> BigDecimal.valueOf(number % Digits.powerOfTen(type.size()), type.scale());
      case DATE -> time.toLocalDate();
      case TIME -> time.toLocalTime();
      case TIMESTAMP -> time;
      case UUID -> new UUID(random.nextLong(), number);
      default -> time.toInstant(ZoneOffset.UTC);
    };
  }

  private static String damaged(String text, Random random) {
    StringBuilder edited = new StringBuilder(text);
    for (int edits = random.nextInt(3); edits > 0 && edited.length() > 1; edits--) {
      int at = random.nextInt(edited.length());
      edited.replace(
          at,
          at + random.nextInt(2),
          random.nextInt(4) == 0 ? "" : "" + EDITS.charAt(random.nextInt(EDITS.length())));
    }
    return edited.toString();
  }

  private static void assertAgree(Column column, String text, int padding) {
    FieldParser parser = FieldParser.of(column);
    byte[] data = ("9" + text + "7".repeat(padding)).getBytes(UTF_8);
    ParsedColumn parsed =
        ParsedColumn.of(
            column, parser, new FieldTable(data, new int[] {1, text.length()}, 1, 1), 0);
    Object expected;
    try {
      expected = text.isBlank() ? null : parser.parse(text);
    } catch (ValueException e) {
      expected = e.code();
    }
    assertThat(parsed.hasFaults() ? parsed.fault(0).code() : parsed.vector().get(0))
        .as("%s as %s", text, column)
        .isEqualTo(expected);
  }

  @Property(seed = "1", tries = 300)
  void parsersAgree(@ForAll("types") DataType type, @ForAll long seed) {
    Random random = new Random(seed);
    for (int round = 0; round < 200; round++) {
      String text = ValueText.format(value(type, random));
      text =
          switch (random.nextInt(8)) {
            case 0 -> text.replaceFirst("(:\\d\\d):[\\d.]+", "$1");
            case 1 -> text.replaceFirst("T.*", "");
            case 2 -> text.replaceFirst("\\.\\d+", "$0" + "0".repeat(random.nextInt(8)));
            default -> text;
          };
      String offset = List.of("Z", "+00", "-08", "+05:30", "-18:00").get(random.nextInt(5));
      assertAgree(
          Column.of("v", type), damaged(text.replace("Z", offset), random), random.nextInt(20));
    }
  }

  @Property(seed = "2", tries = 400)
  void patternsAgree(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> patterns =
        List.of(
            "dd/MM/yyyy",
            "d.M.yyyy",
            "yyyyMMdd",
            "M/d/uuuu H:mm",
            "yyyy-MM-dd'T'HH:mm:ss.SSS",
            "HHmmss",
            "H:m:s.S",
            "ddMyyyy",
            "d-MMM-yyyy",
            "MMM d, yyyy hh:mm:ssa",
            "M/d/yyyy h:mm:ss a",
            "h:mm a",
            "hh:mm",
            "HH:mm a",
            "d MMMM yyyy");
    String pattern = patterns.get(random.nextInt(patterns.size()));
    DataType type =
        List.of(DataType.DATE, DataType.TIME, DataType.TIMESTAMP).get(random.nextInt(3));
    DateTimeFormatter formatter = ValueText.pattern(pattern);
    for (int round = 0; round < 100; round++) {
      String text = formatter.format((LocalDateTime) value(DataType.TIMESTAMP, random));
      assertAgree(
          Column.of("v", type).withPattern(pattern), damaged(text, random), random.nextInt(9));
      Object value = value(type, random);
      if (type.kind() != Kind.TIME || !pattern.contains("d")) {
        assertThat(written(type, pattern, value))
            .isEqualTo(
                formatter.format(
                    value instanceof LocalDate date
                        ? date.atStartOfDay()
                        : (TemporalAccessor) value));
      }
    }
  }

  @Property(seed = "4", tries = 100)
  void longFractionsAgree(@ForAll long seed) {
    Random random = new Random(seed);
    for (int round = 0; round < 500; round++) {
      BigDecimal exact = new BigDecimal(random.nextDouble() * Math.pow(10, random.nextInt(24) - 6));
      BigDecimal near = exact.round(new MathContext(5 + random.nextInt(15)));
      String text =
          near.add(near.ulp().multiply(BigDecimal.valueOf(random.nextInt(3) - 1))).toPlainString();
      assertAgree(Column.of("v", DataType.DOUBLE), text, 8);
      assertAgree(Column.of("v", DataType.FLOAT), text, 8);
    }
  }

  @Test
  void everyPowerOfTwoIsReadBack() {
    for (double value = Double.MIN_VALUE; Double.isFinite(value); value *= 2) {
      String text = written(DataType.DOUBLE, null, value);
      assertThat(ValueText.parse(DataType.DOUBLE, text)).isEqualTo(value);
      assertAgree(Column.of("v", DataType.DOUBLE), text, 8);
    }
  }

  private static String written(DataType type, String pattern, Object value) {
    VectorBuilder vector = VectorBuilder.of(type, 1);
    vector.add(value);
    TextBuffer text = new TextBuffer(0);
    ValueWriter.of(type, '.', pattern).write(vector.build(), 0, text);
    return text.toString();
  }

  @Property(seed = "3", tries = 300)
  void writersAgree(@ForAll("types") DataType type, @ForAll long seed) {
    Random random = new Random(seed);
    for (int round = 0; round < 200; round++) {
      Object value = value(type, random);
      assertThat(written(type, null, value)).isEqualTo(ValueText.format(value));
    }
  }

  @Test
  void everyDayHasItsDate() {
    for (long day = Days.FIRST; day <= Days.LAST; day++) {
      LocalDate date = LocalDate.ofEpochDay(day);
      int digits = date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth();
      if (Days.toDigits(day) != Digits.spread(digits)
          || Days.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()) != day) {
        throw new AssertionError(date);
      }
    }
    assertThat(Days.of(1900, 2, 29)).isEqualTo(FieldParser.UNUSUAL);
  }
}
