package io.millrace.migrate.sqoop;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.SqoopText;
import io.millrace.support.text.ValueText;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sqoop's {@code --incremental}, as JdbcInput's. */
public final class Increments {
  private static final Pattern DATE_AND_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT.*");

  private Increments() {}

  static boolean isAppend(Call call) {
    return "append".equals(call.choice(Flag.INCREMENTAL, "append", "lastmodified"));
  }

  static @Nullable Entries settings(Translation command, Columns columns) {
    Call call = command.call();
    if (!call.has(Flag.INCREMENTAL)) {
      return null;
    }
    Column column = columns.get(call.require(Flag.CHECK_COLUMN), Flag.CHECK_COLUMN);
    Kind kind = column.type().kind();
    if (!kind.isTemporal() && !(isAppend(call) && kind.isNumber())) {
      throw new Untranslatable(
          "--check-column must be a %sdate or timestamp, and %s is %s"
              .formatted(isAppend(call) ? "number, " : "", column.name(), column.type()));
    }
    String start =
        call.has(Flag.LAST_VALUE)
            ? start(call.require(Flag.LAST_VALUE), column, command.zone())
            : null;
    return new Entries()
        .text("column", column.name())
        .set("mode", isAppend(call) ? "rising" : "untilNow")
        .set("start", start == null ? null : command.endpoints().daily(Flag.LAST_VALUE, start));
  }

  private static @Nullable String start(String typed, Column column, ZoneId zone) {
    String text = typed.replaceAll("^'|'$", "");
    Kind kind = column.type().kind();
    if (kind.isTemporal() && text.equals("0")) {
      return null; // MySQL's way to say "from the beginning".
    }
    try {
      return ValueText.format(
          kind == Kind.DATE
              ? ((LocalDateTime) SqoopText.parse(DataType.TIMESTAMP, text, zone)).toLocalDate()
              : SqoopText.parse(column.type(), text, zone));
    } catch (ValueException e) {
      throw new Untranslatable(Flag.LAST_VALUE + ": " + e.getMessage());
    }
  }

  /** Spells the position that a run has published as the next {@code --last-value}. */
  public static String lastValue(String position, ZoneId zone) {
    if (!DATE_AND_TIME.matcher(position).matches()) {
      return position;
    }
    DataType type = position.endsWith("Z") ? DataType.INSTANT : DataType.TIMESTAMP;
    try {
      return SqoopText.format(ValueText.parse(type, position), zone);
    } catch (ValueException comesTwice) {
      return position;
    }
  }
}
