package io.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.support.text.Json;
import java.io.PrintStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Standard error under {@code --json-logs}: one JSON object a line. */
public final class JsonLog extends PrintStream {
  public static final String OPTION = "--json-logs";

  private static final String ERROR = "error: ";

  private final Map<String, Object> common = new LinkedHashMap<>();

  private JsonLog(PrintStream err) {
    super(err, true, UTF_8);
  }

  /** Returns the host that a command line with the option asks for. */
  public static Host around(Host host) {
    return new Host(
        host.workingDirectory(),
        host.environment(),
        host.out(),
        new JsonLog(host.err()),
        false,
        false);
  }

  /** Names the run in all later lines. */
  public synchronized void identify(String job, String run) {
    common.put("job", job);
    common.put("run", run);
  }

  /** What is printed outside a run is why there is none. */
  @Override
  public void println(@Nullable String message) {
    log("error", "message", String.valueOf(message), Map.of());
  }

  /** Logs an event. A message that starts as an error's does has that level. */
  public synchronized void log(String level, String event, String message, Map<String, ?> fields) {
    boolean error = message.startsWith(ERROR);
    Map<String, @Nullable Object> line = new LinkedHashMap<>();
    line.put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
    line.put("level", error ? "error" : level);
    line.put("event", event);
    line.putAll(common);
    line.put("message", error ? message.substring(ERROR.length()) : message);
    line.putAll(fields);
    print(Json.format(line) + "\n");
  }
}
