package io.millrace.components.core.log;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.support.text.ValueText;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Values as a terminal can show them: on one line, with nothing hidden and nothing it would obey.
 */
final class TerminalText {
  private static final String NULL = "<null>";
  private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
  private static final int ZERO_WIDTH_JOINER = 0x200D;

  /**
   * The first and last code points of the ranges that fill two cells: East Asian text and emoji.
   */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x231A, 0x231B, 0x23E9, 0x23EC, 0x2614, 0x2615, 0x2648, 0x2653, 0x26A1, 0x26A1,
    0x26AA, 0x26AB, 0x26BD, 0x26BE, 0x26D4, 0x26D4, 0x2705, 0x2705, 0x2728, 0x2728, 0x274C, 0x274C,
    0x2753, 0x2755, 0x2757, 0x2757, 0x2795, 0x2797, 0x2B1B, 0x2B1C, 0x2B50, 0x2B50, 0x2B55, 0x2B55,
    0x2E80, 0x303E, 0x3041, 0x4DBF, 0x4E00, 0xA4CF, 0xA960, 0xA97F, 0xAC00, 0xD7A3, 0xF900, 0xFAFF,
    0xFE10, 0xFE19, 0xFE30, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x17000, 0x1B2FF, 0x1F200,
    0x1F64F, 0x1F680, 0x1F6FF, 0x1F7E0, 0x1F7F0, 0x1F90C, 0x1F9FF, 0x1FA70, 0x1FAFF, 0x20000,
    0x3FFFD
  };

  private TerminalText() {}

  static String[] names(Schema schema) {
    String[] names = new String[schema.size()];
    for (int column = 0; column < names.length; column++) {
      names[column] = visible(schema.column(column).name());
    }
    return names;
  }

  static List<String[]> cells(Batch batch) {
    List<String[]> rows = new ArrayList<>(batch.size());
    for (int row = 0; row < batch.size(); row++) {
      String[] cells = new String[batch.schema().size()];
      for (int column = 0; column < cells.length; column++) {
        Object value = batch.column(column).get(row);
        cells[column] = value == null ? NULL : visible(ValueText.format(value));
      }
      rows.add(cells);
    }
    return rows;
  }

  /**
   * Spells control and invisible characters as Java would, and quotes text that looks like null.
   */
  static String visible(String text) {
    if (text.equals(NULL)) {
      return '"' + text + '"';
    }
    StringBuilder shown = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      at += Character.charCount(character);
      switch (character) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> {
          if (isHidden(character)) {
            for (char unit : Character.toChars(character)) {
              shown.append("\\u").append(HexFormat.of().toHexDigits(unit));
            }
          } else {
            shown.appendCodePoint(character);
          }
        }
      }
    }
    return shown.toString();
  }

  private static boolean isHidden(int character) {
    return switch (Character.getType(character)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      // The joiners are ordinary spelling in Persian, Indic scripts and emoji.
      case Character.FORMAT -> character != ZERO_WIDTH_JOINER && character != ZERO_WIDTH_NON_JOINER;
      default -> false;
    };
  }

  /** How many cells of a terminal a visible text fills. */
  static int width(String text) {
    int width = 0;
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      at += Character.charCount(character);
      width += character < 0x80 ? 1 : width(character);
    }
    return width;
  }

  private static int width(int character) {
    int type = Character.getType(character);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    for (int range = 0; range < WIDE.length && character >= WIDE[range]; range += 2) {
      if (character <= WIDE[range + 1]) {
        return 2;
      }
    }
    return 1;
  }
}
