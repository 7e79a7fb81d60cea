package io.millrace.runtime.report;

import static java.util.Objects.requireNonNull;

import io.millrace.runtime.Status;
import io.millrace.runtime.flow.ComponentFailure;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Tally;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** What a run prints when it ends. */
public final class Summary {
  private Summary() {}

  public static String of(Run run, Status status, List<ComponentFailure> failures) {
    StringJoiner text = new StringJoiner("\n");
    text.add(table(run));
    for (String note : run.notes()) {
      text.add("note: " + note);
    }
    for (Map.Entry<String, Tally> component : run.tallies().entrySet()) {
      Tally tally = component.getValue();
      Path file = tally.rejectsFile();
      if (file != null) {
        text.add(
            component.getKey()
                + " rejected "
                + Figures.rows(tally.counter(Tally.REJECTED).get())
                + ", saved in "
                + run.host().show(file));
        if (status == Status.REJECTS) {
          text.add("  such as " + tally.errorMessage());
        }
      }
    }
    for (ComponentFailure failure : failures) {
      text.add("error: " + failure.getMessage());
      if (run.options().has("--debug")) {
        text.add(Failures.stackTrace(failure.reason()));
      }
    }
    return text.add(lastLine(run, status)).toString();
  }

  /** The same, as events of a JSON log. */
  public static void log(
      Run run, Status status, List<ComponentFailure> failures, Map<String, ?> report) {
    for (String note : run.notes()) {
      run.screen().event("info", "note", note, Map.of());
    }
    for (ComponentFailure failure : failures) {
      Map<String, String> fields = new LinkedHashMap<>(Map.of("component", failure.component()));
      if (run.options().has("--debug")) {
        fields.put("trace", run.secrets().mask(Failures.stackTrace(failure.reason())));
      }
      run.screen().event("error", "failure", String.valueOf(failure.getMessage()), fields);
    }
    String level =
        status == Status.SUCCEEDED ? "info" : status == Status.REJECTS ? "warning" : "error";
    run.screen().event(level, "end", lastLine(run, status), report);
  }

  private static String lastLine(Run run, Status status) {
    String outcome =
        switch (status) {
          case SUCCEEDED -> " succeeded in ";
          case REJECTS -> " finished with rejected rows in ";
          case FAILED, INVALID -> " failed after ";
        };
    String dryRun = run.options().has("--dry-run") ? " (a dry run: nothing was written)" : "";
    return run.job().name() + outcome + Figures.time(Report.millisSoFar(run)) + dryRun;
  }

  private static String table(Run run) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("component", "type", "rows", "rejected", "time", ""));
    for (Map.Entry<String, Tally> component : run.tallies().entrySet()) {
      Tally tally = component.getValue();
      if (!tally.hasStarted()) {
        rows.add(List.of(component.getKey(), tally.type(), "", "", "", "did not run"));
        continue;
      }
      Map<String, Long> counters = tally.counters();
      rows.add(
          List.of(
              component.getKey(),
              tally.type(),
              Figures.count(requireNonNull(counters.remove(Tally.ROWS))),
              Figures.count(requireNonNull(counters.remove(Tally.REJECTED))),
              Figures.time(tally.busyNanos().get() / 1_000_000),
              furtherCounters(counters)));
    }
    return Figures.table(rows, 2, 4);
  }

  private static String furtherCounters(Map<String, Long> counters) {
    StringJoiner text = new StringJoiner(", ");
    for (Map.Entry<String, Long> counter : counters.entrySet()) {
      if (counter.getValue() != 0) {
        String name = counter.getKey().replace("NB_LINE_", "").replace("NB_", "");
        text.add(
            Figures.count(counter.getValue())
                + " "
                + name.toLowerCase(Locale.ROOT).replace('_', ' '));
      }
    }
    return text.toString();
  }
}
