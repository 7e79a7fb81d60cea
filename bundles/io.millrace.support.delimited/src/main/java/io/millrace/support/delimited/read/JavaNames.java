package io.millrace.support.delimited.read;

import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names a guessed schema's columns. */
public final class JavaNames {
  private JavaNames() {}

  /** Names that expressions can use, with a source where the header would not match them. */
  public static Schema of(Schema schema) {
    List<Column> columns = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (Column column : schema.columns()) {
      String name = javaName(column.name());
      while (!taken.add(name)) {
        name += "_";
      }
      String source = column.sourceName();
      long alike =
          schema.columns().stream()
              .filter(other -> Names.fold(other.sourceName()).equals(Names.fold(source)))
              .count();
      boolean binds =
          name.equals(source) || (alike == 1 && Names.fold(name).equals(Names.fold(source)));
      columns.add(column.withName(name).withSource(binds ? null : source));
    }
    return new Schema(columns);
  }

  public static String javaName(String header) {
    if (header.matches("[\\p{L}_][\\p{L}\\p{Nd}_]*")) {
      return header;
    }
    String name =
        header
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{Nd}]+", "_")
            .replaceAll("^_|_$", "");
    return name.isEmpty() || Character.isDigit(name.charAt(0)) ? "column_" + name : name;
  }
}
