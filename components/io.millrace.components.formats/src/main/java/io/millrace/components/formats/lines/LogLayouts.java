package io.millrace.components.formats.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.FileFormat;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The regular expressions of the usual log files. */
final class LogLayouts {
  private static final List<FileFormat.Guess> KNOWN =
      List.of(
          layout(
              "^(\\S+) \\S+ (\\S+) \\[([^]]+)] \"(.*?)\" (\\d{3}) (?:(\\d+)|-)(?: \"(.*?)\" \"(.*)\")?",
              text("client"),
              text("user"),
              Column.of("time", DataType.INSTANT).withPattern("dd/MMM/yyyy:HH:mm:ss Z"),
              text("request"),
              Column.of("status", DataType.INT),
              Column.of("bytes", DataType.LONG),
              text("referrer"),
              text("agent")),
          layout(
              "^(\\d{4}-\\d\\d-\\d\\d[ T][\\d:.]+) +\\[?([A-Z]+)]? +(.*)",
              Column.of("time", DataType.TIMESTAMP), text("level"), text("message")));

  private LogLayouts() {}

  private static FileFormat.Guess layout(String regex, Column... columns) {
    return new FileFormat.Guess(Schema.of(columns), Map.of("regex", regex), List.of());
  }

  private static Column text(String name) {
    return Column.of(name, DataType.STRING);
  }

  /** The layout that a log file's first line has. */
  static Optional<FileFormat.Guess> of(Path file) {
    if (!FileNames.endsIn(file, "log")) {
      return Optional.empty();
    }
    try (InputStream in = Storage.file(file).open()) {
      String start = new String(in.readNBytes(1 << 12), UTF_8);
      return KNOWN.stream()
          .filter(
              layout ->
                  Pattern.compile(requireNonNull(layout.settings().get("regex")))
                      .matcher(start)
                      .lookingAt())
          .findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
