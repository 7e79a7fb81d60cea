package io.millrace.components.hbase.layout;

import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Vector;
import java.time.ZoneId;

/** Turns one column's values into bytes and back. Threads may share one. */
public interface Codec {
  /** Stands for a width that depends on the value. */
  int VARIABLE = -1;

  /** Only Sqoop's text of an instant depends on the zone. */
  static Codec of(Column column, CellFormat format, ZoneId zone) {
    Kind kind = column.type().kind();
    boolean alwaysText = kind == Kind.STRING || kind == Kind.DOCUMENT || kind == Kind.OBJECT;
    return format == CellFormat.BINARY && !alwaysText
        ? new BinaryCodec(column.type())
        : new TextCodec(column, format == CellFormat.SQOOP ? zone : null);
  }

  /**
   * Appends a value that is not null.
   *
   * @throws ValueException if the format cannot hold it
   */
  void write(Vector values, int row, ByteSink out);

  /**
   * Returns the Java value, which may still not fit the column's size.
   *
   * @throws ValueException if the bytes are no value of the column's kind
   */
  Object read(byte[] bytes, int start, int length);

  /** The length of all that {@link #write} appends. */
  default int width() {
    return VARIABLE;
  }
}
