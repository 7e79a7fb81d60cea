package io.millrace.runtime.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.runtime.state.StateDirectory;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The runs that a state folder remembers: a line of JSON when each starts, and one when it ends.
 */
public final class History {
  private static final int FORMAT = 1;
  private static final String CURRENT = "history.jsonl";
  private static final String PREVIOUS = "history.old.jsonl";
  private static final long LARGEST_FILE = 8 << 20;

  private History() {}

  /** Appends a report. One write does it, so the lines of two runs never mix. */
  public static void append(Path state, Map<String, @Nullable Object> report) throws IOException {
    Path file = StateDirectory.create(state).resolve(CURRENT);
    Map<String, @Nullable Object> entry = new LinkedHashMap<>();
    entry.put("format", FORMAT);
    entry.putAll(report);
    if ("running".equals(report.get("status"))) {
      entry.put("components", Map.of());
      entry.put("process", ProcessHandle.current().pid());
    }
    try (FileChannel channel =
        StateDirectory.openPrivate(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      // The leading line end parts this entry from one that a full disk cut short.
      channel.write(ByteBuffer.wrap(("\n" + Json.format(entry)).getBytes(UTF_8)));
      if (channel.size() < LARGEST_FILE) {
        return;
      }
    }
    Files.move(file, state.resolve(PREVIOUS), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Returns each run's last report, oldest first. One whose process has gone is {@code killed}. */
  public static List<Map<String, @Nullable Object>> read(Path state) throws IOException {
    Map<String, Map<String, @Nullable Object>> runs = new LinkedHashMap<>();
    for (String name : List.of(PREVIOUS, CURRENT)) {
      Path file = state.resolve(name);
      String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
      for (String line : text.lines().toList()) {
        Map<String, @Nullable Object> entry = parse(line, file);
        if (!entry.isEmpty()) {
          runs.put(entry.get("job") + " " + entry.get("run"), entry);
        }
      }
    }
    for (Map<String, @Nullable Object> run : runs.values()) {
      if (run.remove("process") instanceof Number process
          && ProcessHandle.of(process.longValue()).isEmpty()) {
        run.put("status", "killed");
      }
    }
    return new ArrayList<>(runs.values());
  }

  private static Map<String, @Nullable Object> parse(String line, Path file) {
    Map<String, @Nullable Object> entry = new LinkedHashMap<>();
    try {
      if (Json.parse(line) instanceof Map<?, ?> fields) {
        fields.forEach((key, value) -> entry.put(key.toString(), value));
      }
    } catch (IllegalArgumentException cutShort) {
      return entry;
    }
    if (entry.remove("format") instanceof Number format && format.intValue() > FORMAT) {
      throw new JobException(
          file
              + " has history format "
              + format
              + ", and this Millrace reads up to "
              + FORMAT
              + "; upgrade Millrace");
    }
    return entry;
  }
}
