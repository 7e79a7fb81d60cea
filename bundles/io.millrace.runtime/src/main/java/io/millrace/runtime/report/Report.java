package io.millrace.runtime.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Tally;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run as JSON: what {@code --report}, {@code --progress-file} and the history hold. */
public final class Report {
  private Report() {}

  /**
   * Describes a run as it stands.
   *
   * @param status null while it is running
   */
  public static Map<String, @Nullable Object> of(
      Run run, @Nullable Status status, @Nullable String error) {
    Map<String, @Nullable Object> report = new LinkedHashMap<>();
    report.put("job", run.job().name());
    report.put("status", status == null ? "running" : status.toString());
    report.put("run", run.id());
    report.put("context", run.options().value("--context"));
    report.put("started", isoSeconds(run.started()));
    report.put("millis", millisSoFar(run));
    report.put("error", error == null ? null : run.secrets().mask(error));
    Map<String, Object> components = new LinkedHashMap<>();
    for (Map.Entry<String, Tally> component : run.tallies().entrySet()) {
      components.put(component.getKey(), of(component.getValue()));
    }
    report.put("components", components);
    return report;
  }

  private static Map<String, @Nullable Object> of(Tally tally) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>(tally.counters());
    if (tally.values().get("LAST_VALUE") instanceof String position) {
      fields.put("LAST_VALUE", position); // Other values may be a row's data.
    }
    Path rejects = tally.rejectsFile();
    fields.put(Tally.ERROR_MESSAGE, tally.errorMessage());
    fields.put("rejectsFile", rejects == null ? null : rejects.toString());
    fields.put("type", tally.type());
    fields.put("ran", tally.hasStarted());
    fields.put("millis", tally.busyNanos().get() / 1_000_000);
    fields.put("outputs", tally.outputs());
    return fields;
  }

  /** Writes a report to the file of {@code --report}, if there is one. */
  public static void write(Map<String, @Nullable Object> report, RunOptions options, Host host)
      throws IOException {
    String file = options.value("--report");
    if (file != null) {
      Path path = host.path(file);
      if (Files.notExists(path.resolveSibling("."))) {
        Files.createDirectories(requireNonNull(path.getParent()));
      }
      Files.write(path, (Json.formatIndented(report) + "\n").getBytes(UTF_8));
    }
  }

  /** Reports a job that did not compile, so that an earlier run's report cannot pass for it. */
  public static void writeInvalid(Path jobFile, RunOptions options, Host host, String error) {
    Map<String, @Nullable Object> report = new LinkedHashMap<>();
    report.put("job", String.valueOf(jobFile.getFileName()).replaceFirst("(\\.job)?\\.ya?ml$", ""));
    report.put("status", Status.INVALID.toString());
    report.put("error", error);
    report.put("components", Map.of());
    try {
      write(report, options, host);
    } catch (IOException e) {
      throw new UsageException("the report cannot be written: " + Failures.describe(e));
    }
  }

  static long millisSoFar(Run run) {
    return System.currentTimeMillis() - run.started().toEpochMilli();
  }

  /** Instant's own text would load the date formatters, which a short run would feel. */
  private static String isoSeconds(Instant instant) {
    return LocalDateTime.ofInstant(
                instant.truncatedTo(ChronoUnit.MILLIS).plusNanos(1), ZoneOffset.UTC)
            .toString()
            .substring(0, "2026-03-01T12:00:00.000".length())
        + "Z";
  }
}
