package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.RejectSchema;
import io.millrace.api.data.Schema;
import io.millrace.model.Problems;
import io.millrace.model.edit.YamlEdits;
import io.millrace.model.yaml.Pair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes what a job did into its test file, changing only what differs. */
final class Recording {
  private final TestFile file;
  private String text;

  Recording(TestFile file) {
    this.file = file;
    text = file.yaml().source().text();
  }

  /** Takes one test's result, and returns whether that changed anything. */
  boolean record(JobTest test, Cast cast, Observed observed) throws IOException {
    String before = text;
    boolean wroteFile = false;
    Set<Link> unstated = new LinkedHashSet<>(test.expected().isEmpty() ? cast.sinks() : List.of());
    observed.savedRejects().keySet().forEach(id -> unstated.add(new Link(id, Output.REJECT)));
    for (JobTest.Expected expected : test.expected()) {
      String name = expected.link().text();
      for (Pair counter : expected.counters()) {
        long count = observed.counter(Link.parse(name).component(), counter.name());
        set(test, List.of(name, TestFile.COUNTERS, counter.name()), count);
      }
      if (expected.concernsRows() && !holds(expected, observed)) {
        wroteFile |= recordRows(test, name, expected.table(), observed);
      }
      unstated.remove(Link.parse(name));
    }
    for (Link link : unstated) {
      recordRows(
          test, link.toString(), new Table(test.name().position(), List.of(), null), observed);
    }
    return wroteFile || !text.equals(before);
  }

  private static boolean holds(JobTest.Expected expected, Observed observed) {
    Problems differences = new Problems();
    Verdict.checkRows(expected, observed, differences);
    return expected.table().rows() != null && differences.count() == 0;
  }

  /** Returns whether the rows went to a file of their own. */
  private boolean recordRows(JobTest test, String name, Table table, Observed observed)
      throws IOException {
    Capture capture = requireNonNull(observed.captures().get(Link.parse(name)));
    Schema flow = capture.schema();
    if (flow == null) {
      set(test, List.of(name, TestFile.ROWS), List.of());
      return false;
    }
    Problems unknown = new Problems();
    List<String> columns = new ArrayList<>(table.columnsOf(flow, unknown).names());
    if (table.columns().isEmpty()) {
      columns.remove(RejectSchema.SOURCE.name()); // A path on this machine.
    }
    set(test, List.of(name, TestFile.COLUMNS), columns);
    List<@Nullable Object[]> rows = capture.rows(columns);
    Path csv = table.file();
    if (csv == null) {
      set(test, List.of(name, TestFile.ROWS), rows.stream().map(Table::texts).toList());
    } else {
      CsvFile.write(csv, columns, rows);
    }
    return csv != null;
  }

  private void set(JobTest test, List<String> keys, Object value) {
    List<String> path =
        new ArrayList<>(List.of(TestFile.TESTS, test.name().text(), TestFile.EXPECT));
    path.addAll(keys);
    try {
      text = YamlEdits.set(text, path, value);
    } catch (IllegalArgumentException e) {
      throw new JobException(file.path() + " cannot take the rows: " + e.getMessage(), e);
    }
  }

  void save() throws IOException {
    if (!text.equals(file.yaml().source().text())) {
      Files.writeString(file.path(), text);
    }
  }
}
