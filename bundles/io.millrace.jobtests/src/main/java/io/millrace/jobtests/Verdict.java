package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.runtime.Status;
import io.millrace.runtime.report.Figures;
import io.millrace.runtime.state.Tally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds what a job did against what its test expects. */
final class Verdict {
  private Verdict() {}

  /** Returns the differences; none if the test passes. */
  static List<Problem> of(JobTest test, Observed observed) {
    Problems differences = new Problems();
    if (checkEnd(test, observed, differences)) {
      for (JobTest.Expected expected : test.expected()) {
        checkCounters(expected, observed, differences);
        if (expected.concernsRows()) {
          checkRows(expected, observed, differences);
        }
      }
      checkRejects(test, observed, differences);
    }
    return differences.sorted();
  }

  /** Returns false after an unexpected failure, beside which every other difference is noise. */
  static boolean checkEnd(JobTest test, Observed observed, Problems differences) {
    Position position = test.name().position();
    Scalar wanted = test.error();
    Status status = wanted == null ? test.status() : Status.FAILED;
    String error = observed.error();
    if (observed.status() == Status.INVALID || (error != null && status != Status.FAILED)) {
      differences.add(position, "the job failed: " + error);
      return false;
    }
    if (status != null && status != observed.status()) {
      differences.add(position, "the status is " + observed.status() + ", not " + status);
    } else if (wanted != null && error != null && !error.contains(wanted.text())) {
      differences.add(wanted.position(), "the job failed with another message: " + error);
    }
    return true;
  }

  private static void checkRejects(JobTest test, Observed observed, Problems differences) {
    if (test.status() != null || test.error() != null) {
      return;
    }
    observed
        .savedRejects()
        .forEach(
            (id, reason) -> {
              if (test.expected().stream().noneMatch(expected -> expectsRejects(expected, id))) {
                differences.add(
                    test.name().position(),
                    id
                        + " rejected "
                        + Figures.rows(observed.counter(id, Tally.REJECTED))
                        + " that the test does not expect as "
                        + id
                        + ".reject; one is "
                        + reason);
              }
            });
  }

  private static boolean expectsRejects(JobTest.Expected expected, String id) {
    Link link = Link.parse(expected.link().text());
    return link.component().equals(id)
        && ((link.output().equals(Output.REJECT) && expected.concernsRows())
            || expected.counters().stream()
                .anyMatch(counter -> counter.name().equals(Tally.REJECTED)));
  }

  private static void checkCounters(
      JobTest.Expected expected, Observed observed, Problems differences) {
    String id = Link.parse(expected.link().text()).component();
    for (Pair counter : expected.counters()) {
      Object wanted =
          Table.parse(Column.of(counter.name(), DataType.LONG), counter.value(), differences);
      Long actual = observed.counter(id, counter.name());
      if (!actual.equals(wanted)) {
        differences.add(
            counter.key().position(),
            id + "." + counter.name() + " is " + actual + ", not " + wanted);
      }
    }
  }

  static void checkRows(JobTest.Expected expected, Observed observed, Problems differences) {
    String name = expected.link().text();
    Table table = expected.table();
    Capture capture = requireNonNull(observed.captures().get(Link.parse(name)));
    Schema flow = capture.schema();
    if (flow == null) {
      if (!table.isEmpty()) {
        differences.add(table.position(), name + " has no rows at all");
      }
      return;
    }
    int before = differences.count();
    Schema schema = table.columnsOf(flow, differences);
    List<@Nullable Object[]> wanted = table.read(schema.asOptional(), differences);
    String difference =
        differences.count() > before
            ? null
            : new RowDifference(schema, wanted, capture.rows(schema.names()))
                .describe(expected.anyOrder());
    if (difference != null) {
      differences.add(table.position(), name + ": " + difference);
    }
  }
}
