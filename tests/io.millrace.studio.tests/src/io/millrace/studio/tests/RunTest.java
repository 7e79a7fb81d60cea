package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.doubleClick;
import static io.millrace.studio.tests.Robot.hover;
import static io.millrace.studio.tests.Robot.onUi;
import static io.millrace.studio.tests.Robot.pause;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static io.millrace.studio.tests.Robot.ui;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.Link;
import io.millrace.compiler.CompiledJob;
import io.millrace.model.job.Wire;
import io.millrace.studio.Studio;
import io.millrace.studio.canvas.Port;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.run.JobRun;
import io.millrace.studio.run.SharedCache;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Combo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RunTest {
  private static final String JOB =
      """
      job: prices
      context: {least: {type: int, default: 0}}
      components:
        prices: {type: FileInputDelimited, path: '${project}/prices.csv', schema: {item: string, cents: int}}
        dear: {type: FilterRow, from: prices, condition: row.cents > context.least}
        show: {type: LogRow, from: dear, format: csv}
        copy: {type: FileOutputDelimited, from: show, path: '${project}/copy.csv'}
      """;
  private static final String PRICES = "item,cents\ntea,250\nrice,125\n";

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void runShowsOutputCountsRejectsAndHistory() throws Exception {
    bench.write("prices.csv", PRICES + "salt,free\n");
    Path luxury = bench.write("contexts/luxury.yaml", "least: 0\n");
    onUi(() -> Studio.open(luxury));
    Screen.find(
        StyledText.class, "of the context", text -> text.isFocusControl() && text.getEditable());
    press("Right ".repeat("least: ".length()).strip());
    // Left unsaved: F6 must save it.
    type("20");
    bench.open("prices", JOB);
    click(Screen.tab("Run"));
    Combo context = Screen.find(Combo.class, "of contexts", combo -> combo.indexOf("luxury") > 0);
    Screen.choose(context, "luxury");

    assertThat(bench.run()).isEqualTo(JobRun.Outcome.REJECTS);

    assertThat(bench.awaitConsole("tea,250")).doesNotContain("rice,125");
    assertThat(counts("prices", "dear")).containsExactly("2 rows");
    assertThat(counts("dear", "show")).containsExactly("1 row");
    click(Screen.page("Rejects (1)"));
    assertThat(String.join(" ", Screen.awaitRows("errorMessage", 1).get(0)))
        .contains("prices", "salt", "free");
    click(Screen.tab("History"));
    assertThat(Screen.awaitRows("Status", 1).get(0)).contains("prices", "rejects", "luxury");
    assertThat(Screen.awaitRows("Rejected", 4).get(0)).startsWith("prices", "2", "1");
    assertThat(bench.millrace("history")).contains("prices", "rejects");
  }

  @Test
  void countsRiseWhileItRunsAndKillLeavesTheOutputAsItWas() throws IOException {
    bench.write("prices.csv", "item,cents\n" + "tea,250\n".repeat(2_000_000));
    bench.write("copy.csv", "as it was\n");
    bench.write(
        "routines/Slow.java",
        "public class Slow { public static boolean yes() { java.util.concurrent.locks.LockSupport.parkNanos(20_000); return true; } }\n");
    bench.open("prices", JOB.replace("row.cents > context.least", "Slow.yes()"));

    press("F6");
    await("a rate on the link", () -> counts("dear", "show").size() == 2);
    click(Screen.tool("Kill"));
    Screen.words("Killed");

    assertThat(bench.read("copy.csv")).isEqualTo("as it was\n");
  }

  @Test
  void studioCompilesForTheCommandLineWhatThatWouldItself() throws Exception {
    Path job = bench.write("prices.job.yaml", JOB);
    pause(20);
    bench.millrace("check", "prices.job.yaml");
    CompiledJob theirs = SharedCache.find(job);
    assertThat(theirs).as("the entry, by the studio's idea of the class path").isNotNull();

    bench.write("prices.job.yaml", JOB.replace("row.cents >", "row.cents <"));
    pause(20);
    assertThat(SharedCache.find(job)).isNull();
    SharedCache.fill(job);
    assertThat(SharedCache.find(job).fingerprint()).isNotEqualTo(theirs.fingerprint());

    bench.write("prices.job.yaml", JOB);
    pause(20);
    SharedCache.fill(job);
    assertThat(SharedCache.find(job)).usingRecursiveComparison().isEqualTo(theirs);
  }

  @Test
  void floodKeepsItsEndAndTheTitleGivesTheOutcome() throws IOException {
    bench.open(
        "flood",
        """
        components:
          numbers: {type: RowGenerator, rows: 300000, schema: {n: string}, values: {n: '"é" + row.number'}}
          show: {type: LogRow, from: numbers, format: csv}
          long: {type: Java, after: show, code: 'System.out.print("x".repeat(1000000));'}
        """);

    assertThat(bench.run()).isEqualTo(JobRun.Outcome.SUCCEEDED);

    assertThat(bench.awaitConsole("x …\n"))
        .startsWith("… earlier output is not kept\né")
        .contains("\né299999\né300000\n")
        .hasSizeLessThan(500_000);
    await("the title", () -> Ui.window().getShell().getText().startsWith("flood: Succeeded – "));
  }

  @Test
  void failureIsMarkedOnItsComponent() throws IOException {
    bench.open("prices", JOB);

    assertThat(bench.run()).isEqualTo(JobRun.Outcome.FAILED);

    bench.awaitConsole("prices.csv");
    hover(bench.component("prices"));
    await(
        "the tip",
        () -> String.valueOf(bench.canvas().getToolTipText()).contains("The last run failed here"));
  }

  @Test
  void previewOfAnUnfinishedJobWritesNothingAndRunsNoAction() throws IOException {
    bench.write("prices.csv", PRICES);
    bench.open(
        "prices",
        JOB
            + "  stop: {type: Die, message: an action ran}\n  unfinished: {type: FilterRow, from: prices}\n");

    doubleClick(bench.between("show", "copy"));

    assertThat(Screen.awaitRows("cents", 2))
        .containsExactly(List.of("tea", "250"), List.of("rice", "125"));
    try (Stream<Path> files = Files.list(bench.root())) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .containsOnly("millrace.yaml", "prices.csv", "prices.job.yaml");
    }
  }

  @Test
  void exportedJarHoldsUnsavedEditsAndRunsAlone() throws Exception {
    bench.open(
        "hello",
        "job: hello\ncomponents:\n  words: {type: FixedFlowInput, schema: {word: string}, rows: [[millrace]]}\n");
    click(bench.component("words"));
    type("LogRow\n");
    bench.awaitText("type: LogRow");
    bench.dragLink("words", Port.ROW, "logRow");
    bench.awaitText("from: words");

    assertThat(bench.runJar(bench.export())).contains("| millrace |");
  }

  private List<String> counts(String from, String to) {
    return ui(() -> bench.canvas().counts(new Edge(Wire.Type.ROW, Link.parse(from), to)));
  }
}
