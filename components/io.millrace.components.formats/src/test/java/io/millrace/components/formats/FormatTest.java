package io.millrace.components.formats;

import io.millrace.support.text.ValueText;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of all formats do: run a source or a sink in a folder of their own. */
public abstract class FormatTest {
  protected Workspace workspace;

  @BeforeEach
  final void openWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  /** Runs a source, named in, with these keys, and prints its rows as JSON Lines. */
  protected Result read(String source, String... options) {
    return workspace.run(
        job("in: {" + source + "}", "log: {type: LogRow, format: json, from: in}"), options);
  }

  /** Gives rows, spelt as YAML, to a component named out. */
  protected Result write(String schema, String rows, String sink) {
    return workspace.run(job(fixed(schema, rows), "out: {from: in, " + sink + "}"));
  }

  /** The same for a transform, whose rows are printed. */
  protected Result transform(String schema, String rows, String keys) {
    return workspace.run(
        job(
            fixed(schema, rows),
            "out: {from: in, " + keys + "}",
            "log: {type: LogRow, format: json, from: out}"));
  }

  protected static String fixed(String schema, String rows) {
    return "in: {type: FixedFlowInput, schema: {" + schema + "}, rows: [" + rows + "]}";
  }

  protected static String job(String... components) {
    return "components:\n  " + String.join("\n  ", components) + "\n";
  }

  /** Each printed row's values, between bars. */
  protected static List<String> rows(Result result) {
    return result.printedRows().stream()
        .map(row -> row.values().stream().map(FormatTest::show).collect(Collectors.joining("|")))
        .toList();
  }

  private static String show(Object value) {
    return value == null ? "null" : ValueText.format(value);
  }

  /** Each of a source's rejects as its line and message. */
  protected static List<String> rejects(Result result) {
    return result.rejects("in").stream()
        .map(reject -> reject.get("errorLine") + ": " + reject.get("errorMessage"))
        .toList();
  }

  protected static List<String> refusals(Result result) {
    return result.rejects("out").stream()
        .map(reject -> (String) reject.get("errorMessage"))
        .toList();
  }
}
