package io.millrace.runtime.functions;

import io.millrace.api.Pure;
import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.support.text.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic on numbers of any type, and conversions that never round. */
@Pure
public final class NumberFunctions {
  private static final Memo<String, DecimalFormat> FORMATS =
      Memo.ofPatterns(NumberFunctions::newFormat);

  private NumberFunctions() {}

  @Described(of = "a, b", help = "The exact sum.", example = "0.1, 0.2", gives = "0.3")
  public static @Nullable BigDecimal add(@Nullable Number a, @Nullable Number b) {
    return a == null || b == null ? null : exact(a).add(exact(b));
  }

  @Described(of = "a, b", help = "The exact difference.", example = "1, 0.25", gives = "0.75")
  public static @Nullable BigDecimal subtract(@Nullable Number a, @Nullable Number b) {
    return a == null || b == null ? null : exact(a).subtract(exact(b));
  }

  @Described(
      of = "a, b",
      help = "The exact product.",
      example = "new BigDecimal(\"1.50\"), 3",
      gives = "4.50")
  public static @Nullable BigDecimal multiply(@Nullable Number a, @Nullable Number b) {
    return a == null || b == null ? null : exact(a).multiply(exact(b));
  }

  @Described(
      of = "a, b, places",
      help =
          "The quotient, rounded to the places, halves away from zero. Dividing by zero is an error.",
      example = "2, 3, 2",
      gives = "0.67")
  public static @Nullable BigDecimal divide(@Nullable Number a, @Nullable Number b, int places) {
    return a == null || b == null ? null : exact(a).divide(exact(b), places, RoundingMode.HALF_UP);
  }

  @Described(
      of = "number, places",
      help = "The number rounded to the places, halves away from zero.",
      example = "2.675, 2",
      gives = "2.68")
  public static @Nullable BigDecimal round(@Nullable Number number, int places) {
    return number == null ? null : exact(number).setScale(places, RoundingMode.HALF_UP);
  }

  @Described(
      of = "number, places",
      help = "The number without its digits beyond the places.",
      example = "-2.79, 1",
      gives = "-2.7")
  public static @Nullable BigDecimal truncate(@Nullable Number number, int places) {
    return number == null ? null : exact(number).setScale(places, RoundingMode.DOWN);
  }

  @Described(
      of = "number",
      help = "The greatest whole number that is not above it.",
      example = "-2.1",
      gives = "-3")
  public static @Nullable BigDecimal floor(@Nullable Number number) {
    return number == null ? null : exact(number).setScale(0, RoundingMode.FLOOR);
  }

  @Described(
      of = "number",
      help = "The least whole number that is not below it.",
      example = "2.1",
      gives = "3")
  public static @Nullable BigDecimal ceiling(@Nullable Number number) {
    return number == null ? null : exact(number).setScale(0, RoundingMode.CEILING);
  }

  @Described(of = "number", help = "The number without its sign.", example = "-7", gives = "7")
  public static @Nullable BigDecimal abs(@Nullable Number number) {
    return number == null ? null : exact(number).abs();
  }

  @Described(
      of = "value",
      help =
          "A number or text as an int. Blank text gives null, and what does not fit exactly is an error.",
      example = "\" 42 \"",
      gives = "42")
  public static @Nullable Integer toInt(@Nullable Object value) {
    return (Integer) convert(value, DataType.INT);
  }

  @Described(
      of = "value",
      help = "A number or text as a long, in the same way as toInt.",
      example = "3.0",
      gives = "3")
  public static @Nullable Long toLong(@Nullable Object value) {
    return (Long) convert(value, DataType.LONG);
  }

  @Described(
      of = "value",
      help = "A number or text as the nearest double. Blank text gives null.",
      example = "\"1e3\"",
      gives = "1000.0")
  public static @Nullable Double toDouble(@Nullable Object value) {
    return value instanceof Number number
        ? (Double) number.doubleValue()
        : (Double) convert(value, DataType.DOUBLE);
  }

  @Described(
      of = "value",
      help = "A number or text as a decimal. Blank text gives null.",
      example = "\"19.90\"",
      gives = "19.90")
  public static @Nullable BigDecimal toDecimal(@Nullable Object value) {
    return (BigDecimal) convert(value, DataType.DECIMAL);
  }

  @Described(
      of = "text",
      help = "Whether toDecimal makes a number of the text.",
      example = "\"1,5\"",
      gives = "false")
  public static boolean isNumber(@Nullable String text) {
    try {
      return toDecimal(text) != null;
    } catch (ValueException e) {
      return false;
    }
  }

  @Described(
      of = "number, pattern",
      help =
          "The number by a DecimalFormat pattern, with a decimal point, halves rounded away from zero.",
      example = "1234.565, \"#,##0.00\"",
      gives = "1,234.57")
  public static @Nullable String formatNumber(@Nullable Number number, String pattern) {
    return number == null
        ? null
        : ((DecimalFormat) FORMATS.get(pattern).clone()).format(exact(number));
  }

  static int compare(Number a, Number b) {
    if (isWhole(a) && isWhole(b)) {
      return Long.compare(a.longValue(), b.longValue());
    }
    return isFinite(a) && isFinite(b)
        ? exact(a).compareTo(exact(b))
        : Double.compare(a.doubleValue(), b.doubleValue());
  }

  private static boolean isWhole(Number number) {
    return number instanceof Integer || number instanceof Long || number instanceof Short;
  }

  private static boolean isFinite(Number number) {
    return !(number instanceof Double || number instanceof Float)
        || Double.isFinite(number.doubleValue());
  }

  /** A double counts as the decimal that it prints as. */
  private static BigDecimal exact(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    return isWhole(number)
        ? BigDecimal.valueOf(number.longValue())
        : (BigDecimal) Values.fit(DataType.DECIMAL, number);
  }

  private static @Nullable Object convert(@Nullable Object value, DataType type) {
    if (value instanceof CharSequence given) {
      String text = given.toString().strip();
      return text.isEmpty() ? null : ValueText.parse(type, text);
    }
    return value == null ? null : Values.fit(type, value);
  }

  private static DecimalFormat newFormat(String pattern) {
    DecimalFormat format =
        new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setRoundingMode(RoundingMode.HALF_UP);
    return format;
  }
}
