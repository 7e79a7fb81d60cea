package io.millrace.jobtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Link;
import io.millrace.model.project.TemporaryFolder;
import io.millrace.runtime.Host;
import io.millrace.runtime.JobRunner;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.Status;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.state.Tally;
import io.millrace.support.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a job did in one test.
 *
 * @param components the report's fields, by component
 * @param log what the run printed
 */
record Observed(
    Status status,
    @Nullable String error,
    Map<?, ?> components,
    Map<Link, Capture> captures,
    String log) {

  /** Runs a job in its project's folder, with state of its own that is gone afterwards. */
  static Observed run(Job job, Rig rig, List<String> options, Host caller) throws IOException {
    TemporaryFolder state = TemporaryFolder.create("millrace-test");
    Path report = state.path().resolve("report.json");
    List<String> words = new ArrayList<>(options);
    words.addAll(List.of("--quiet", "--state=" + state.path(), "--report=" + report));
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    Path project = rig.plan().projectRoot();
    Host host =
        new Host(
            project, caller.environment(), log, new PrintStream(log, true, UTF_8), false, false);
    try (state) {
      rig.attachTo(job);
      Status status = JobRunner.run(job, RunOptions.parse(words), host, project);
      Map<?, ?> fields = (Map<?, ?>) requireNonNull(Json.parse(Files.readString(report)));
      return new Observed(
          status,
          (String) fields.get("error"),
          (Map<?, ?>) requireNonNull(fields.get("components")),
          rig.captures(),
          log.toString(UTF_8));
    } catch (JobException e) {
      return new Observed(
          Status.INVALID, e.getMessage(), Map.of(), rig.captures(), log.toString(UTF_8));
    }
  }

  long counter(String component, String name) {
    return field(component, name) instanceof Number count ? count.longValue() : 0;
  }

  /** The components that rejected rows which no link took, each with its last reason. */
  Map<String, String> savedRejects() {
    Map<String, String> reasons = new LinkedHashMap<>();
    for (Object component : components.keySet()) {
      String id = component.toString();
      if (field(id, "rejectsFile") != null) {
        reasons.put(id, String.valueOf(field(id, Tally.ERROR_MESSAGE)));
      }
    }
    return reasons;
  }

  private @Nullable Object field(String component, String name) {
    return components.get(component) instanceof Map<?, ?> fields ? fields.get(name) : null;
  }
}
