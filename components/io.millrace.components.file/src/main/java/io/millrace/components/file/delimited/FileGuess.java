package io.millrace.components.file.delimited;

import io.millrace.api.FileFormat;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.JavaNames;
import io.millrace.support.delimited.read.ReadOptions;
import io.millrace.support.delimited.read.ReadOptions.Header;
import io.millrace.support.delimited.read.SchemaGuess;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
    return new FileFormat.Guess(JavaNames.of(guess.schema()), settings, guess.notes());
  }
}
