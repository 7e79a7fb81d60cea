package io.millrace.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.millrace.support.text.Json;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every sink, and the source that reads its output, must do. A test class inherits it and
 * names the pair; a lone source or sink is paired with any component that shares its format. The
 * core components must be on the test's class path.
 */
public abstract class Conformance {
  /** More than one batch, and more than a usual bulk write. */
  private static final int MANY = 12_000;

  private static final AtomicInteger TARGETS = new AtomicInteger();

  protected Workspace workspace;
  private String target;

  /**
   * The sink's keys, as they would stand between YAML's braces. It must create the target, or
   * replace all that it holds.
   *
   * @param name a plain lower-case name for the file or table, which no other test uses
   */
  protected abstract String sink(String name);

  /** The source's keys, likewise. The suite adds {@code schema}. Rows may come in any order. */
  protected abstract String source(String name);

  /** A row that the sink rejects; empty only if it can store every row. */
  protected abstract Optional<Refusal> refusal();

  /** The values that the target cannot hold. They must be refused, and never altered. */
  protected Set<Sample> lacks() {
    return Set.of();
  }

  /** The name of the key column, a {@code string(20) key}. */
  protected String key() {
    return "id";
  }

  @BeforeEach
  final void openWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
    target = "conformance_" + TARGETS.incrementAndGet();
  }

  @Test
  final void everyTypeAndNullComesBackAsItWasWritten() {
    List<Sample> samples =
        Stream.of(Sample.values()).filter(sample -> !lacks().contains(sample)).toList();

    Result written = writeSamples(samples).succeeds();
    Result read = read(schemaOf(samples)).succeeds();

    SoftAssertions.assertSoftly(
        softly -> {
          for (Sample sample : samples) {
            softly
                .assertThat(column(read, nameOf(sample)))
                .as("%s", sample)
                .isEqualTo(column(written, nameOf(sample)));
          }
        });
  }

  @TestFactory
  final Stream<DynamicTest> whatTheTargetLacksIsRefused() {
    return lacks().stream()
        .sorted()
        .map(sample -> dynamicTest(sample.name(), () -> refuses(sample)));
  }

  private void refuses(Sample sample) {
    Result written = writeSamples(List.of(sample));
    Result last = written.exit() == 0 ? read(schemaOf(List.of(sample))) : written;

    assertThat(last.exit())
        .as("%s is declared lacking, but was taken, and read back as%n%s", sample, last.out())
        .isNotZero();
    last.exits(last.exit());
  }

  @Test
  final void manyRowsAreCountedAndComeBackOnce() {
    Result written = write(manyRows(), "").succeeds();
    Result read = read(schema("int")).succeeds();

    assertCounts(written, "sink", MANY, 0);
    assertCounts(read, "source", MANY, 0);
    assertThat(sorted(read)).isEqualTo(sorted(written));
  }

  @Test
  final void anEmptyInputLeavesNoRows() {
    write(rows(schema("int"), "[[a, 1]]"), "").succeeds();

    Result written = write(rows(schema("int"), "[]"), "allowEmpty: true").succeeds();
    Result read = read(schema("int") + ", allowEmpty: true").succeeds();

    assertCounts(written, "sink", 0, 0);
    assertCounts(read, "source", 0, 0);
  }

  @Test
  final void aFailureLeavesTheTargetAsItWas() {
    Result before = write(rows(schema("int"), "[[a, 1], [b, 2]]"), "").succeeds();

    Result failed =
        workspace.run(
            job(
                "rows: {" + manyRows() + "}",
                "fault: {type: FixedFlowInput, dieOnError: true, %s, values: {%s: '\"z\"', v: 'Integer.valueOf(\"z\")'}}"
                    .formatted(schema("int"), key()),
                "sink: {" + sink(target) + ", from: [rows, fault]}"));

    assertThat(failed.exits(1).rows("sink")).isZero();
    assertThat(sorted(read(schema("int")).succeeds())).isEqualTo(sorted(before));
  }

  @Test
  final void theSourceRejectsAValueThatDoesNotFitItsColumn() {
    write(rows(schema("string"), "[[a, one], [b, three], [c, two]]"), "").succeeds();

    Result read = read(schema("string(3)")).exits(3);

    assertCounts(read, "source", 2, 1);
    assertThat(column(read, "v")).containsExactly("one", "two");
    assertThat(read.rejects("source"))
        .singleElement()
        .satisfies(
            reject -> {
              assertThat(reject).containsEntry(key(), "b");
              assertThat(reject.get("errorCode")).isNotNull();
              assertThat((String) reject.get("errorMessage")).contains("three");
            });
    read(schema("string(3)") + ", dieOnError: true").exits(1).says("three");
  }

  @TestFactory
  final Stream<DynamicTest> theSinkRejectsARowAlone() {
    return refusal().stream().map(refusal -> dynamicTest(refusal.bad(), () -> rejects(refusal)));
  }

  private void rejects(Refusal refusal) {
    String schema = schema(refusal.type());
    String cells =
        Json.format(
            List.of(
                List.of("a", refusal.good()),
                List.of(refusal.key(), refusal.bad()),
                List.of("c", refusal.good())));
    String job =
        job(
            "rows: {" + rows(schema, cells) + "}",
            "sink: {" + sinkWith(refusal.settings()) + ", dieOnError: '${env:DIE}'}",
            "log: {type: LogRow, format: json, from: sink.reject}");

    Result written = workspace.env("DIE", "false").run(job).succeeds();

    assertCounts(written, "sink", 2, 1);
    assertThat(column(written, key())).containsExactly(refusal.key());
    assertThat(column(written, "errorCode")).doesNotContainNull();
    assertThat(column(written, "errorMessage")).containsExactly(written.errorMessage("sink"));
    Result read = read(schema).succeeds();
    assertThat(column(read, key())).containsExactly("a", "c");
    assertThat(column(read, "v").get(0)).isEqualTo(column(read, "v").get(1));

    workspace.env("DIE", "true").run(job).exits(1);
    assertThat(sorted(read(schema).succeeds())).isEqualTo(sorted(read));
  }

  /** Each sample is a column, which ends in nulls. */
  private Result writeSamples(List<Sample> samples) {
    int most = samples.stream().mapToInt(sample -> sample.cells().size()).max().orElse(0);
    List<List<@Nullable String>> table = new ArrayList<>();
    for (int row = 0; row <= most; row++) {
      List<@Nullable String> cells = new ArrayList<>(Arrays.asList("k" + row));
      for (Sample sample : samples) {
        cells.add(row < sample.cells().size() ? sample.cells().get(row) : null);
      }
      table.add(cells);
    }
    return write(rows(schemaOf(samples), Json.format(table)), "");
  }

  /** Prints the rows too, for comparing. */
  private Result write(String input, String settings) {
    return workspace.run(
        job(
            "rows: {" + input + "}",
            "sink: {" + sinkWith(settings) + "}",
            "log: {type: LogRow, format: json, from: rows}"));
  }

  private Result read(String settings) {
    return workspace.run(
        job(
            "source: {" + source(target) + ", " + settings + "}",
            "log: {type: LogRow, format: json, from: source}"));
  }

  private String sinkWith(String settings) {
    return sink(target) + ", from: rows" + (settings.isEmpty() ? "" : ", " + settings);
  }

  private static String job(String... components) {
    return "components:\n  " + String.join("\n  ", components) + "\n";
  }

  private static String rows(String schema, String cells) {
    return "type: FixedFlowInput, " + schema + ", rows: " + cells;
  }

  private String manyRows() {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < MANY; row++) {
      text.append('k').append(row).append(';').append(row).append('\n');
    }
    return "type: FixedFlowInput, " + schema("int") + ", text: " + Json.format(text.toString());
  }

  private String schema(String type) {
    return "schema: {%s: string(20) key, v: '%s'}".formatted(key(), type);
  }

  private String schemaOf(List<Sample> samples) {
    StringJoiner columns = new StringJoiner(", ", "schema: {", "}").add(key() + ": string(20) key");
    samples.forEach(sample -> columns.add(nameOf(sample) + ": '" + sample.type() + "'"));
    return columns.toString();
  }

  private static String nameOf(Sample sample) {
    return "v_" + sample.name().toLowerCase(Locale.ROOT);
  }

  private List<Map<String, @Nullable Object>> sorted(Result result) {
    return result.printedRows().stream()
        .sorted(Comparator.comparing(row -> String.valueOf(row.get(key()))))
        .toList();
  }

  private List<@Nullable Object> column(Result result, String name) {
    List<@Nullable Object> values = new ArrayList<>();
    sorted(result).forEach(row -> values.add(row.get(name)));
    return values;
  }

  private static void assertCounts(Result result, String component, long rows, long rejected) {
    assertThat(result.rows(component)).as("NB_LINE").isEqualTo(rows);
    assertThat(result.rejected(component)).as("NB_LINE_REJECTED").isEqualTo(rejected);
    assertThat(result.errorMessage(component) != null)
        .as("whether there is an ERROR_MESSAGE")
        .isEqualTo(rejected > 0);
  }
}
