package io.millrace.migrate.sqoop;

import static java.util.Objects.requireNonNull;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flags of Sqoop's text, as the settings of SqoopInput and SqoopOutput. */
final class TextFlags {
  private final Call call;
  private final boolean reading;

  private TextFlags(Call call, boolean reading) {
    this.call = call;
    this.reading = reading;
    call.atMostOne(Flag.ENCLOSED_BY, Flag.OPTIONALLY_ENCLOSED_BY);
    call.atMostOne(Flag.INPUT_ENCLOSED_BY, Flag.INPUT_OPTIONALLY_ENCLOSED_BY);
  }

  static TextFlags ofImport(Call call) {
    return new TextFlags(call, false);
  }

  static TextFlags ofExport(Call call) {
    return new TextFlags(call, true);
  }

  boolean enclosesOptionally() {
    return encloser() != null && !call.has(Flag.ENCLOSED_BY);
  }

  Entries addTo(Entries settings) {
    String escape = optional(given(Flag.ESCAPED_BY), "\\");
    return settings
        .text("fieldsTerminatedBy", visible(character(given(Flag.FIELDS_TERMINATED_BY))))
        .text("linesTerminatedBy", visible(character(given(Flag.LINES_TERMINATED_BY))))
        .text("enclosedBy", visible(encloser()))
        .text("escapedBy", escape)
        .text("nullString", javaText(reading ? Flag.INPUT_NULL_STRING : Flag.NULL_STRING))
        .text(
            "nullNonString", javaText(reading ? Flag.INPUT_NULL_NON_STRING : Flag.NULL_NON_STRING));
  }

  private @Nullable String encloser() {
    return optional(given(Flag.ENCLOSED_BY, Flag.OPTIONALLY_ENCLOSED_BY), "'");
  }

  /** The first of the flags that is set. An export prefers their input- forms. */
  private @Nullable Flag given(Flag... flags) {
    Stream<Flag> inputs =
        reading
            ? Stream.of(flags).map(flag -> Flag.valueOf("INPUT_" + flag.name()))
            : Stream.empty();
    return Stream.concat(inputs, Stream.of(flags)).filter(call::has).findFirst().orElse(null);
  }

  /** A character that NUL turns off. */
  private @Nullable String optional(@Nullable Flag flag, String ofMySql) {
    String character = flag == null && call.has(Flag.MYSQL_DELIMITERS) ? ofMySql : character(flag);
    return "\0".equals(character) ? null : character;
  }

  private @Nullable String character(@Nullable Flag flag) {
    if (flag == null) {
      return null;
    }
    String typed = requireNonNull(call.get(flag));
    if (typed.matches("\\\\0[xX]\\p{XDigit}{1,4}")) {
      return Character.toString(Integer.parseInt(typed.substring(3), 16));
    }
    if (typed.matches("\\\\0[0-7]{0,5}")) {
      return Character.toString(Integer.parseInt(typed.substring(1), 8));
    }
    if (typed.matches("\\\\[bnrt\"'\\\\]")) {
      return typed.translateEscapes();
    }
    if (typed.isEmpty() || (typed.startsWith("\\") && typed.length() > 1)) {
      throw new Untranslatable(
          flag + " takes one character, such as , or \\t or \\001 or \\0x1f, not '" + typed + "'");
    }
    // Sqoop takes the first of several, and so have all who read its files.
    return typed.substring(0, 1);
  }

  private static @Nullable String visible(@Nullable String character) {
    if (character == null || character.charAt(0) >= ' ') {
      return character;
    }
    int known = "\t\n\r".indexOf(character);
    return known < 0 ? "\\%03o".formatted((int) character.charAt(0)) : "\\" + "tnr".charAt(known);
  }

  /**
   * Sqoop pastes the text into Java, so that \\N means \N. What Java would refuse stays as it is.
   */
  private @Nullable String javaText(Flag flag) {
    String typed = call.get(flag);
    if (typed == null) {
      return null;
    }
    if (typed.matches("\\\\u\\p{XDigit}{4}")) {
      return Character.toString(Integer.parseInt(typed.substring(2), 16));
    }
    try {
      return typed.translateEscapes();
    } catch (IllegalArgumentException notJava) {
      return typed;
    }
  }
}
