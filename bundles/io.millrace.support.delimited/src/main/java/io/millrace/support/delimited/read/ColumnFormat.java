package io.millrace.support.delimited.read;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.delimited.value.FieldTable;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.delimited.value.ParsedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The format of one column in one input. It is settled by the input's first values that allow only
 * one, which a {@link Survey} shows it in order; so it is the same however threads run.
 */
public final class ColumnFormat {
  /** Shows a format its input's values in order, for as long as it is open. */
  public interface Survey {
    void settle(ColumnFormat format) throws IOException;
  }

  /** Words a reason to stop at a line of the input. */
  public interface Place {
    JobException failure(long line, String message);
  }

  private final Column column;
  private final List<Spelling> spellings;
  private final Place origin;
  private final Consumer<String> notes;

  // The survey's state, guarded by its lock.
  private List<Spelling> fitting;
  private @Nullable Sighting narrowed;
  private @Nullable Sighting doubted;
  private @Nullable JobException failure;

  private volatile @Nullable Spelling settled;
  private volatile FieldParser parser;
  private @Nullable FixedFormat fixed;

  private record Sighting(String text, long line) {}

  private ColumnFormat(
      Column column, List<Spelling> spellings, Place origin, Consumer<String> notes) {
    this.column = column;
    this.spellings = spellings;
    this.origin = origin;
    this.notes = notes;
    fitting = spellings;
    parser = FieldParser.of(column.type(), column.pattern(), NumberStyle.WHOLE);
    if (spellings.size() == 1) {
      settle(spellings.get(0));
    }
  }

  public static ColumnFormat of(
      Column column, List<NumberStyle> styles, Place origin, Consumer<String> notes) {
    Kind kind = column.type().kind();
    List<Spelling> spellings = List.of();
    if (kind.isNumber()) {
      spellings = NumberSpelling.of(styles);
    } else if (column.pattern() == null && kind.isTemporal() && kind != Kind.INSTANT) {
      spellings = kind == Kind.TIME ? DateSpelling.TIMES : DateSpelling.DATES;
    }
    return new ColumnFormat(column, spellings, origin, notes);
  }

  static ColumnFormat of(Column column, FixedFormat fixed, Origin origin, Consumer<String> notes) {
    ColumnFormat format = new ColumnFormat(column, List.of(), origin, notes);
    format.fixed = fixed;
    format.parser = fixed.parser();
    return format;
  }

  /** Whether the survey has more to find out. */
  public boolean isOpen() {
    return settled == null && failure == null && !spellings.isEmpty();
  }

  /** Takes the column's next value in the input's order. */
  public void observe(FieldTable table, int row, int field, long line) {
    int start = table.start(row, field);
    int length = table.length(row, field);
    if (!mayTell(table.data(), start, length)) {
      return;
    }
    Spelling usual = spellings.get(0);
    if (!isNumber() && parser.quick(table.data(), start, length) != FieldParser.UNUSUAL) {
      // An ISO date fits nothing else.
      narrow(fitting.get(0).isDefault() ? List.of(usual) : List.of(), table, row, field, line);
      return;
    }
    String text = requireNonNull(table.text(row, field)).strip();
    List<Spelling> remaining = new ArrayList<>();
    Object first = null;
    for (Spelling spelling : fitting) {
      Object meaning = spelling.meaning(text);
      if (meaning != null) {
        remaining.add(spelling);
        first = first == null ? meaning : first;
        // A plain decimal point is the default, except that 1.000 is an unlikely way to write 1.
        boolean plain =
            remaining.get(0).isDefault() && first.equals(text) && !column.type().kind().isInteger();
        if (doubted == null && !plain && !meaning.equals(first)) {
          doubted = new Sighting(text, line);
        }
      }
    }
    if (!remaining.isEmpty() || otherSpelling(text) != null) {
      narrow(remaining, table, row, field, line);
    }
  }

  private void narrow(List<Spelling> remaining, FieldTable table, int row, int field, long line) {
    if (remaining.size() == fitting.size()) {
      return;
    }
    Sighting seen = new Sighting(requireNonNull(table.text(row, field)).strip(), line);
    if (remaining.isEmpty()) {
      failure = mixed(seen);
      return;
    }
    narrowed = seen;
    fitting = remaining;
    Spelling first = remaining.get(0);
    if (first.objection() != null) {
      failure = stop(seen, first.objection());
    } else if (remaining.size() == 1) {
      settle(first);
    }
  }

  /** Settles on what is left when there are no more values. */
  public void conclude() {
    if (isOpen()) {
      if (doubted == null) {
        settle(fitting.get(0));
      } else {
        failure = stop(doubted, "fits both " + fitting.get(0).setting() + " and " + rival());
      }
    }
  }

  private String rival() {
    return fitting.get(1).setting();
  }

  private void settle(Spelling spelling) {
    parser = spelling.parser(column.type());
    settled = spelling;
    if (!spelling.isDefault()) {
      note(spelling.setting());
    }
  }

  /** Reads the column from a table, and has the format settled first if any value needs that. */
  public ParsedColumn parse(FieldTable table, int field, Survey survey, IntToLongFunction lineOfRow)
      throws IOException {
    if (fixed != null) {
      fixed.markNulls(table, field);
    }
    // Integers nearly always are plain digits, so there it is quicker to try than to look.
    boolean look = settled == null && !spellings.isEmpty() && !column.type().kind().isInteger();
    for (int row = 0; look && row < table.rows(); row++) {
      if (mayTell(table.data(), table.start(row, field), table.length(row, field))) {
        await(survey);
        look = false;
      }
    }
    while (true) {
      FieldParser used = parser;
      ParsedColumn parsed = ParsedColumn.of(column, used, table, field);
      if (!parsed.hasFaults() || spellings.isEmpty()) {
        return parsed;
      }
      for (int row = 0; row < table.rows() && used.equals(parser); row++) {
        ValueException fault = parsed.fault(row);
        if (fault != null && fault.code().equals(ValueException.INVALID)) {
          explain(requireNonNull(table.text(row, field)).strip(), survey, lineOfRow, row);
        }
      }
      if (used.equals(parser)) {
        return parsed;
      }
    }
  }

  /** Deals with a value that the parser refused, unless it fits no format and is just wrong. */
  private void explain(String text, Survey survey, IntToLongFunction lineOfRow, int row)
      throws IOException {
    Spelling spelling = settled;
    if (spelling == null) {
      if (otherSpelling(text) != null) {
        await(survey);
      }
    } else if (spelling.meaning(text) != null) {
      widen(spelling, text);
    } else if (otherSpelling(text) != null) {
      throw mixed(new Sighting(text, lineOfRow.applyAsLong(row)));
    }
  }

  private void widen(Spelling spelling, String text) {
    FieldParser lenient = spelling.lenientParser(column.type());
    if (isRefused(parser, text) && !isRefused(lenient, text)) {
      parser = lenient;
      note(spelling.lenientSetting());
    }
  }

  private static boolean isRefused(FieldParser parser, String text) {
    try {
      parser.parse(text);
      return false;
    } catch (ValueException e) {
      return e.code().equals(ValueException.INVALID);
    }
  }

  private void await(Survey survey) throws IOException {
    survey.settle(this);
    if (failure != null) {
      throw failure;
    }
  }

  private @Nullable Spelling otherSpelling(String text) {
    for (Spelling spelling : spellings) {
      if (spelling.meaning(text) != null) {
        return spelling;
      }
    }
    return null;
  }

  private boolean mayTell(byte[] data, int start, int length) {
    return isNumber() ? NumberSpelling.mayTell(data, start, length) : length > 0;
  }

  private boolean isNumber() {
    return column.type().kind().isNumber();
  }

  private void note(String setting) {
    notes.accept("column " + column.name() + " is read with " + setting);
  }

  private JobException mixed(Sighting seen) {
    String other =
        narrowed == null
            ? "earlier values"
            : ValueException.quote(narrowed.text) + " on line " + narrowed.line;
    return stop(seen, "is in another format than " + other);
  }

  private JobException stop(Sighting seen, String problem) {
    return origin.failure(
        seen.line,
        String.format(
            "column %s: %s %s; set %s to say which is meant",
            column.name(),
            ValueException.quote(seen.text),
            problem,
            isNumber() ? "decimalSeparator" : "the column's pattern"));
  }
}
