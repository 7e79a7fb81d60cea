package io.millrace.tests.differential;

import io.millrace.testkit.Workspace;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Random rows of every type, in several files so that several threads read them. */
final class RandomTable {
  private static final int FILES = 5;
  private static final List<String> STEMS = List.of("a", "É", "longer than sixteen bytes ", "日本語");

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
    for (int file = 0; file < FILES; file++) {
      StringBuilder text = new StringBuilder("ord");
      fields.forEach(field -> text.append(',').append(field.name()));
      for (int row = file * rows / FILES; row < (file + 1) * rows / FILES; row++) {
        text.append('\n').append(row);
        for (Field field : fields) {
          text.append(',').append(dice.oneIn(nullsOneIn) ? "" : value(field.type(), spread, dice));
        }
      }
      workspace.write(name + "-" + file + ".csv", text + "\n");
    }
    return fields;
  }

  private static Object value(Field.Type type, int spread, Dice dice) {
    int number = dice.below(spread) - spread / 4;
    double fraction = dice.oneIn(4) ? 0.25 : 0;
    return switch (type) {
      case INT -> number;
      case LONG -> dice.oneIn(10) ? number + (1L << 32) : (long) number;
      case MONEY, WIDE, DOUBLE -> BigDecimal.valueOf(number + fraction).toPlainString();
      case TEXT -> STEMS.get(Math.floorMod(number, STEMS.size())) + number;
      case DATE -> LocalDate.ofEpochDay(number);
      case BOOLEAN -> dice.oneIn(2);
      case TOTAL, ROUNDED -> throw new IllegalArgumentException(type + " is in no file");
    };
  }
}
