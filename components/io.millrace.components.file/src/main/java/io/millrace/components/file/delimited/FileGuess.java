package io.millrace.components.file.delimited;

import io.millrace.api.FileFormat;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.ReadOptions;
import io.millrace.support.delimited.read.ReadOptions.Header;
import io.millrace.support.delimited.read.SchemaGuess;
import io.millrace.support.storage.InputFile;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Proposes the settings and schema that a user would write for a delimited file. */
final class FileGuess {
  private static final long SAMPLE_ROWS = 200_000;

  private FileGuess() {}

  static FileFormat.Guess of(InputFile file) throws IOException {
    ReadOptions named = ReadOptions.of(Dialect.CSV, Header.NAMES).with(null, Header.NAMES);
    boolean header = SchemaGuess.hasHeader(file, named);
    SchemaGuess guess =
        SchemaGuess.of(List.of(file), header ? named : named.with(null, Header.NONE), SAMPLE_ROWS);
    Map<String, String> settings = new LinkedHashMap<>();
    if (!header) {
      settings.put("header", "false");
    }
    String separator = guess.options().dialect().separator();
    if (!separator.equals(",")) {
      settings.put("separator", separator.replace("\t", "\\t"));
    }
    if (guess.decimalComma()) {
      settings.put("decimalSeparator", ",");
    }
    return new FileFormat.Guess(withJavaNames(guess.schema()), settings, guess.notes());
  }

  /** Names that expressions can use, with a source where the header would not match them. */
  private static Schema withJavaNames(Schema schema) {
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

  private static String javaName(String header) {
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
