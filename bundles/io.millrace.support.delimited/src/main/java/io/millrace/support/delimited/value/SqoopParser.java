package io.millrace.support.delimited.value;

import io.millrace.api.data.Column;
import io.millrace.support.text.SqoopText;
import java.time.ZoneId;

/** Reads the values that {@link SqoopText} spells in its own way. */
public final class SqoopParser extends FieldParser {
  private final FieldParser usual;
  private final ZoneId zone;

  private SqoopParser(FieldParser usual, ZoneId zone) {
    super(usual.type);
    this.usual = usual;
    this.zone = zone;
  }

  /** A parser of Sqoop's spelling, or else of the column's {@code pattern}. */
  public static FieldParser of(Column column, ZoneId zone) {
    FieldParser usual = FieldParser.of(column);
    return column.type().kind().isNumber() || column.pattern() != null
        ? usual
        : new SqoopParser(usual, zone);
  }

  @Override
  public Object parse(String text) {
    return SqoopText.parse(type, text, zone);
  }

  @Override
  public long quick(byte[] data, int start, int length) {
    return usual.quick(data, start, length);
  }
}
