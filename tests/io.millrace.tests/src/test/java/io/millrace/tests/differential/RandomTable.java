package io.millrace.tests.differential;

import io.millrace.testkit.Workspace;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** Random rows of every type, in files that several threads read. */
final class RandomTable {
  /** The last two sort one way by code point, and the other way in UTF-16. */
  private static final List<String> STEMS =
      List.of(
          "a",
          "A",
          "É",
          "é",
          "longer than sixteen bytes ",
          "Longer than sixteen bytes ",
          "日本語",
          "Привет, мир ",
          "say \"when\" ",
          "two\nlines,",
          " padded ",
          "ｗ",
          "😀");

  private static final BigDecimal BEYOND_A_LONG = new BigDecimal("1e19");

  private RandomTable() {}

  /**
   * Writes the files {@code NAME-0.csv} and so on, whose first column is {@code ord}.
   *
   * @param spread about how many different values a column has
   */
  static List<Field> write(Workspace workspace, String name, int rows, int spread, Dice dice) {
    List<Field> fields =
        Arrays.stream(Field.Type.values())
            .filter(Field.Type::isInFiles)
            .map(type -> new Field(name + "_" + type.name().toLowerCase(Locale.ROOT), type))
            .toList();
    int nullsOneIn = dice.pick(List.of(3, 20, Integer.MAX_VALUE));
    int files = dice.pick(List.of(1, 5));
    String lineEnd = dice.oneIn(4) ? "\r\n" : "\n";
    boolean allQuoted = dice.oneIn(4);
    boolean skewed = dice.oneIn(5) && rows > 10_000;
    for (int file = 0; file < files; file++) {
      StringBuilder text = new StringBuilder("ord");
      fields.forEach(field -> text.append(',').append(field.name()));
      for (int row = file * rows / files; row < (file + 1) * rows / files; row++) {
        text.append(lineEnd).append(row);
        for (Field field : fields) {
          text.append(',');
          if (!dice.oneIn(nullsOneIn)) {
            int number = skewed && dice.oneIn(2) ? 7 : dice.below(spread) - spread / 4;
            text.append(field(value(field.type(), number, dice).toString(), allQuoted));
          }
        }
      }
      workspace.write(name + "-" + file + ".csv", text + lineEnd);
    }
    return fields;
  }

  private static String field(String value, boolean quoted) {
    return quoted || value.isEmpty() || value.chars().anyMatch(c -> ",\"\n".indexOf(c) >= 0)
        ? '"' + value.replace("\"", "\"\"") + '"'
        : value;
  }

  private static Object value(Field.Type type, int number, Dice dice) {
    BigDecimal decimal = BigDecimal.valueOf(number + (dice.oneIn(4) ? 0.25 : 0));
    return switch (type) {
      case SHORT -> (short) number;
      case INT -> number;
      case LONG -> dice.oneIn(10) ? number + (1L << 32) : (long) number;
      case WIDE -> (dice.oneIn(10) ? decimal.add(BEYOND_A_LONG) : decimal).toPlainString();
      case MONEY, FLOAT, DOUBLE -> decimal.toPlainString();
      case TEXT -> number == 0 ? "" : STEMS.get(Math.floorMod(number, STEMS.size())) + number / 8;
      case DATE -> LocalDate.ofEpochDay(number);
      case TIMESTAMP ->
          LocalDate.ofEpochDay(number)
              .atTime(dice.oneIn(3) ? LocalTime.of(23, 59, 59, 999_999_000) : LocalTime.MIDNIGHT)
              .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
      case TIME ->
          LocalTime.NOON.plusNanos(number * 250_000_000L).format(DateTimeFormatter.ISO_LOCAL_TIME);
      case UUID -> new UUID(number / 4 * 0x9E3779B97F4A7C15L, number * 0xC2B2AE3D27D4EB4FL);
      case BOOLEAN -> dice.oneIn(2);
      case TOTAL, ROUNDED -> throw new IllegalArgumentException(type + " is in no file");
    };
  }
}
