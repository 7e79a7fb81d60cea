package io.millrace.support.delimited.value;

import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.ValueText;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in a pattern. */
final class PatternParser extends FieldParser {
  private final String pattern;
  private final DateTimeFormatter formatter;
  private final @Nullable DigitPattern shortCut;

  PatternParser(DataType type, String pattern) {
    super(type);
    this.pattern = pattern;
    formatter = ValueText.pattern(pattern);
    shortCut = DigitPattern.of(pattern, type.kind());
  }

  @Override
  public Object parse(String text) {
    try {
      return ValueText.parse(type, text, formatter);
    } catch (ValueException e) {
      throw new ValueException(e.code(), e.getMessage() + " (pattern " + pattern + ")");
    }
  }

  @Override
  public long quick(byte[] data, int start, int length) {
    return shortCut == null ? UNUSUAL : shortCut.read(data, start, length);
  }
}
