package io.millrace.api;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import java.util.ArrayList;
import java.util.List;

/** The columns of a {@code reject} output. */
public final class RejectSchema {
  public static final Column CODE = Column.of("errorCode", DataType.STRING);
  public static final Column MESSAGE = Column.of("errorMessage", DataType.STRING);
  public static final Column RECORD = Column.of("errorRecord", DataType.STRING);
  public static final Column SOURCE = Column.of("errorSource", DataType.STRING);
  public static final Column LINE = Column.of("errorLine", DataType.LONG);

  private RejectSchema() {}

  /** For a transform or sink: the input's columns and the reason. */
  public static Schema ofInput(Schema input) {
    return append(input, List.of(CODE, MESSAGE));
  }

  /** For a source: its columns, the reason, the raw record and where that stood. */
  public static Schema ofSource(Schema output) {
    return append(output.asOptional(), List.of(CODE, MESSAGE, RECORD, SOURCE, LINE));
  }

  /** A row that is rejected twice keeps its first reason, as {@code errorCode_} and so on. */
  private static Schema append(Schema schema, List<Column> added) {
    List<Column> columns = new ArrayList<>(schema.columns());
    for (Column column : added) {
      int clash = schema.indexOf(column.name());
      if (clash >= 0) {
        String name = column.name();
        while (schema.indexOf(name) >= 0) {
          name += "_";
        }
        columns.set(clash, schema.column(clash).withName(name));
      }
      columns.add(column);
    }
    return new Schema(columns);
  }
}
