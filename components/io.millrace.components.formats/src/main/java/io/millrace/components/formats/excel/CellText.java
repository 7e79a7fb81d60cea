package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.components.formats.excel.SheetRow.Cell;
import io.millrace.support.text.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** A cell's value in the text form that a column's parser reads. */
final class CellText {
  /** What Excel shows and calculates with. Further digits are left by binary fractions. */
  static final int DIGITS = 15;

  private static final MathContext SHOWN = new MathContext(DIGITS, RoundingMode.HALF_EVEN);
  private static final double LARGEST_EXACT = 1L << 53;

  private CellText() {}

  /** Whether a column of this kind takes the cell as a date or time. */
  static boolean isMoment(Cell cell, Kind kind) {
    CellFormat format = cell.format();
    return cell.type() == SheetRow.Type.ISO
        || (cell.type() == SheetRow.Type.NUMBER
            && (format.duration() ? kind == Kind.TIME : format.date() || format.time()));
  }

  /** Throws ValueException for a cell that has no value. */
  static String of(Cell cell, Kind kind, Serials serials) {
    return switch (cell.type()) {
      case TEXT, BOOLEAN -> cell.text();
      case ISO ->
          kind == Kind.DATE ? cell.text().replaceFirst("T00:00(:00(\\.0+)?)?Z?$", "") : cell.text();
      case NUMBER -> {
        try {
          yield isMoment(cell, kind) ? moment(cell, kind, serials) : number(cell, kind);
        } catch (NumberFormatException e) {
          throw ValueException.invalid(cell.text(), DataType.DOUBLE);
        }
      }
      case ERROR ->
          throw new ValueException(
              "CELL_ERROR", "the cell shows " + cell.text() + "; mend it, or set errorsAsNull");
      case UNCALCULATED ->
          throw new ValueException(
              "CELL_ERROR",
              "the formula has never been calculated; open and save the workbook in a spreadsheet program");
    };
  }

  /** What a message shows of a cell. */
  static String shown(@Nullable Cell cell, Serials serials) {
    try {
      return cell == null ? "" : of(cell, Kind.STRING, serials);
    } catch (ValueException e) {
      return requireNonNull(cell).text();
    }
  }

  private static String moment(Cell cell, Kind kind, Serials serials) {
    double serial = Double.parseDouble(cell.text());
    long millis = Math.round(serial * Serials.MILLIS_PER_DAY);
    if (millis >= 0
        && millis < Serials.MILLIS_PER_DAY
        && (kind == Kind.TIME || !cell.format().date())) {
      return ValueText.format(LocalTime.ofNanoOfDay(millis * 1_000_000));
    }
    LocalDateTime moment = serials.moment(serial);
    if (moment == null) {
      throw new ValueException(
          ValueException.INVALID, "the cell's number " + cell.text() + " stands for no date");
    }
    boolean dayOnly =
        millis % Serials.MILLIS_PER_DAY == 0 && (kind == Kind.DATE || !cell.format().time());
    return dayOnly ? moment.toLocalDate().toString() : ValueText.format(moment);
  }

  private static String number(Cell cell, Kind kind) {
    String text = cell.text();
    boolean fraction = text.indexOf('.') >= 0;
    if (text.indexOf('E') >= 0
        || text.indexOf('e') >= 0
        || (fraction && (text.length() > DIGITS + 1 || text.endsWith("0")))) {
      double value = Double.parseDouble(text);
      if (kind == Kind.DOUBLE || !Double.isFinite(value)) {
        return Double.toString(value);
      }
      boolean whole = value == Math.rint(value) && Math.abs(value) < LARGEST_EXACT;
      text =
          whole
              ? Long.toString((long) value)
              : new BigDecimal(text, SHOWN).stripTrailingZeros().toPlainString();
    }
    int zeros = cell.format().leastDigits() - text.length();
    return kind == Kind.STRING && zeros > 0 && text.matches("[0-9]+")
        ? "0".repeat(zeros) + text
        : text;
  }
}
