package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.doubleClick;
import static io.millrace.studio.tests.Robot.hover;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static io.millrace.studio.tests.Robot.ui;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.eclipse.swt.custom.StyledText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EditorTest {
  private static final String JOB =
      """
      job: people
      components:
        people: {type: FixedFlowInput, schema: {name: string, age: int}, rows: [[Ada, 36]]}
        adults: {type: FilterRow, from: people, condition: row.age >= 18}
      layout:
        people: [80, 80]
        adults: [320, 80]
      """;

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void editKeepsEveryOtherByteOfAWindowsFile() throws IOException {
    String odd = "\uFEFF" + ("# Größe\t \n\n" + JOB + "\n# the end").replace("\n", "\r\n");
    bench.open("people", odd);
    click(bench.component("adults"));
    assertThat(ui(bench.editor()::isDirty)).isFalse();

    press("Down");
    bench.awaitText("[320, 88]");
    bench.save();

    assertThat(bench.read("people.job.yaml")).isEqualTo(odd.replace("[320, 80]", "[320, 88]"));
  }

  @Test
  void sourceDesignAndJavaFollowOneAnother() throws IOException {
    bench.open("people", JOB);
    click(Screen.page("Source"));
    Screen.find(StyledText.class, "with the focus", StyledText::isFocusControl);
    press("ctrl+Home Down End");
    type("\n  show: {type: LogRow, from: adults}");
    bench.awaitText("from: adults}");
    assertThat(bench.diagram().nodes()).containsOnlyKeys("people", "adults", "show");

    click(Screen.page("Java"));
    StyledText java =
        Screen.find(StyledText.class, "of Java", text -> text.getText().contains("\"show\""));
    assertThat(ui(java::getEditable)).isFalse();

    press("ctrl+z");
    bench.awaitText("without the new line", text -> !text.contains("from: adults}"));
    press("ctrl+y");
    bench.awaitText("from: adults}");
  }

  @Test
  void jobThatIsNoYamlKeepsItsDrawingAndSaves() throws IOException {
    bench.open("people", JOB);
    click(Screen.page("Source"));
    Screen.find(StyledText.class, "with the focus", StyledText::isFocusControl);
    press("ctrl+End");
    type("oops: [");
    Screen.words("The Source has a mistake");
    bench.save();

    assertThat(bench.diagram().nodes()).containsOnlyKeys("people", "adults");
    assertThat(bench.read("people.job.yaml")).isEqualTo(JOB + "oops: [");
  }

  @Test
  void componentOfAMissingBundleIsSavedBackWhole() throws IOException {
    String job =
        JOB.replace(
                "layout:",
                "  queue:\n    type: Pigeon\n    from: adults\n    loft: {rings: [007, 1e3]} # ask Bo\nlayout:")
            + "  queue: [560, 80]\n";
    bench.open("people", job);
    assertThat(bench.diagram().node("queue").installed()).isNull();

    click(bench.component("queue"));
    press("Right");
    bench.awaitText("[568, 80]");
    bench.save();

    assertThat(bench.read("people.job.yaml")).isEqualTo(job.replace("[560, 80]", "[568, 80]"));
  }

  @Test
  void changeOnDiskReloadsButNeverOverAnEdit() throws IOException {
    bench.open("people", JOB);
    bench.write("people.job.yaml", JOB.replace("Ada", "Grace"));
    bench.awaitText("Grace");
    assertThat(ui(bench.editor()::isDirty)).isFalse();

    click(bench.component("adults"));
    press("Down");
    bench.awaitText("[320, 88]");
    bench.write("people.job.yaml", JOB.replace("Ada", "Edsger"));
    Screen.words("changed on disk");
    press("ctrl+s");
    Screen.dialog("File Changed");
    click(Screen.button("Cancel"));

    assertThat(bench.text()).contains("Grace", "[320, 88]");
    assertThat(bench.read("people.job.yaml")).contains("Edsger");
  }

  @Test
  void problemExplainsItselfAndLeadsToItsComponent() throws IOException {
    bench.write(
        "other.job.yaml", JOB.replace("row.age", "row.agee").replace("job: people", "job: other"));
    bench.open("people", JOB);
    click(Screen.tab("Problems"));
    assertThat(Screen.awaitRows("Problem", 1).get(0))
        .containsExactly(
            "'row' has no column 'agee'; did you mean 'age'?", "adults", "other.job.yaml:4");

    doubleClick(Screen.row("Problem", 0));
    bench.follow("other");
    await("the selection", () -> bench.canvas().selectedIds().equals(List.of("adults")));
    hover(bench.component("adults"));
    await(
        "the tip",
        () -> String.valueOf(bench.canvas().getToolTipText()).contains("did you mean 'age'?"));
  }
}
