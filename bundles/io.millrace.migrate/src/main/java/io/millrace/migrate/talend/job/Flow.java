package io.millrace.migrate.talend.job;

import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows as they leave a component of the new job.
 *
 * @param link what {@code from} calls them
 */
public record Flow(String link, List<Field> columns) {
  public List<String> names() {
    return Field.names(columns);
  }

  /** The same rows, where they have one more column at their end. */
  public Flow with(Field last) {
    return new Flow(link, Stream.concat(columns.stream(), Stream.of(last)).toList());
  }

  /** The column of a name. */
  public Field column(String name) {
    Field column = Field.find(columns, name);
    if (column == null) {
      throw new Untranslatable("it names the column '" + name + "', which its input does not have");
    }
    return column;
  }
}
