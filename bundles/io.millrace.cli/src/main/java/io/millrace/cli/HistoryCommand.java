package io.millrace.cli;

import io.millrace.model.project.Project;
import io.millrace.runtime.Host;
import io.millrace.runtime.report.Figures;
import io.millrace.runtime.report.History;
import io.millrace.runtime.state.StateDirectory;
import io.millrace.runtime.state.Tally;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "List the project's latest runs, newest first.")
final class HistoryCommand implements Callable<Integer> {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final int LONGEST_ERROR = 80;

  private final Host host;

  @Parameters(arity = "0..1", paramLabel = "JOB", description = "Only the job of this name.")
  @Nullable String job;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most runs. Default: ${DEFAULT-VALUE}.")
  int limit = 20;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "The state folder, if the runs were given one.")
  @Nullable String state;

  @Option(names = "--json", description = "Print an array of the runs' reports.")
  boolean json;

  HistoryCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    Path folder = StateDirectory.of(host, Project.around(host.workingDirectory()).root(), state);
    List<Map<String, @Nullable Object>> runs = History.read(folder);
    Collections.reverse(runs);
    runs =
        runs.stream()
            .filter(run -> job == null || job.equals(run.get("job")))
            .limit(Math.max(0, limit))
            .toList();
    if (json) {
      Terminal.print(host, Json.formatIndented(runs));
    } else if (runs.isEmpty()) {
      host.err().println("no runs in " + host.show(folder));
    } else {
      List<List<String>> rows = new ArrayList<>();
      rows.add(List.of("started", "job", "status", "time", "rejected", ""));
      runs.forEach(run -> rows.add(row(run)));
      Terminal.print(host, Figures.table(rows, 3, 4));
    }
    return 0;
  }

  private static List<String> row(Map<String, @Nullable Object> run) {
    long rejected = 0;
    Collection<?> components =
        run.get("components") instanceof Map<?, ?> all ? all.values() : List.of();
    for (Object component : components) {
      if (component instanceof Map<?, ?> counters
          && counters.get(Tally.REJECTED) instanceof Number rows) {
        rejected += rows.longValue();
      }
    }
    String error = Objects.toString(run.get("error"), "").lines().findFirst().orElse("");
    return List.of(
        TIME.format(
            Instant.parse(String.valueOf(run.get("started"))).atZone(ZoneId.systemDefault())),
        String.valueOf(run.get("job")),
        String.valueOf(run.get("status")),
        !components.isEmpty() && run.get("millis") instanceof Number millis
            ? Figures.time(millis.longValue())
            : "",
        components.isEmpty() ? "" : Figures.count(rejected),
        error.length() > LONGEST_ERROR ? error.substring(0, LONGEST_ERROR) + "..." : error);
  }
}
