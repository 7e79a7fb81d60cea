package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.drag;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static io.millrace.studio.tests.Robot.ui;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.Link;
import io.millrace.model.job.Wire;
import io.millrace.studio.canvas.Port;
import io.millrace.studio.diagram.AutoLayout;
import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Note;
import io.millrace.studio.diagram.Spot;
import java.io.IOException;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CanvasTest {
  private static final String JOB =
      """
      # Kept by hand.
      job: people
      components:
        people:   # the sample
          type: FixedFlowInput
          schema: {name: string, age: int}
          rows:
            - [Ada, 36]
        show:
          type: LogRow
          from: people
      layout:
        people: [80, 80]
        show: [480, 80]
      """;

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void movingChangesOneLineAndUndoRestoresEveryByte() throws IOException {
    bench.open("people", JOB);

    drag(bench.component("show"), bench.at(24 + 481, 24 + 201));
    bench.awaitText("to be moved", JOB.replace("[480, 80]", "[480, 200]")::equals);

    press("ctrl+z");
    bench.awaitText("as it was", JOB::equals);
    assertThat(ui(bench.editor()::isDirty)).isFalse();
    press("ctrl+shift+z");
    bench.awaitText("[480, 200]");
  }

  @Test
  void droppingOnALinkInsertsAsOneStep() throws IOException {
    bench.open("people", JOB);

    String filter = bench.drop("FilterRow", 300, 104);

    assertThat(bench.diagram().edges())
        .containsExactlyInAnyOrder(rows("people", filter), rows(filter, "show"));
    press("ctrl+z");
    bench.awaitText("as it was", JOB::equals);
  }

  @Test
  void portsDrawRejectLinksAndTriggers() throws IOException {
    bench.open("people", JOB);
    String rejects = bench.drop("LogRow", 300, 230);
    String warn = bench.drop("Warn", 104, 320);

    bench.dragLink("people", Port.REJECT, rejects);
    bench.awaitText("from: people.reject");
    bench.dragLink("people", Port.ROW, warn);
    bench.dragLink("people", Port.TRIGGER, "show");
    bench.dragLink("people", Port.TRIGGER, warn);
    bench.awaitText("after: people");

    assertThat(bench.diagram().edges())
        .as("no rows into an action, and no trigger within a subjob")
        .containsExactlyInAnyOrder(
            rows("people", "show"),
            rows("people.reject", rejects),
            new Edge(Wire.Type.AFTER, Link.parse("people"), warn));
  }

  @Test
  void contextMenuDrawsALookupAndAnErrorTrigger() throws IOException {
    bench.open("people", JOB);
    String map = bench.drop("Map", 300, 230);
    String die = bench.drop("Die", 700, 230);

    Screen.contextMenu(bench.canvas(), bench.component("people"), "rl");
    click(bench.component(map));
    bench.awaitText("lookups:");
    Screen.contextMenu(bench.canvas(), bench.component("show"), "te");
    click(bench.component(die));
    bench.awaitText("onError: show");
    Screen.contextMenu(bench.canvas(), bench.component("people"), "tc");
    click(bench.component(die));
    bench.awaitText("after: people.component");

    assertThat(bench.diagram().edges())
        .contains(new Edge(Wire.Type.LOOKUP, Link.parse("people"), map));
  }

  @Test
  void keyboardAloneAddsLinksRenamesDeactivatesAndDeletes() throws IOException {
    bench.open("empty", "job: empty\n");

    type("FixedFlow\n");
    bench.awaitText("type: FixedFlowInput");
    type("tLogRow\n");
    bench.awaitText("type: LogRow");
    press("shift+Tab", "ctrl+Right", "ctrl+l");
    bench.awaitText("from: fixedFlowInput");

    press("Escape", "Tab", "F2");
    type("people\n");
    bench.awaitText("from: people");
    press("ctrl+d");
    bench.awaitText("active: false");
    assertThat(bench.diagram().node("logRow").runs()).isFalse();

    int left = bench.diagram().spot("people").x();
    press("Right Right Right");
    bench.awaitText("people: [" + (left + 3 * Spot.GRID) + ",");
    press("Delete");
    bench.awaitText("without people", text -> !text.contains("people"));
    assertThat(bench.diagram().nodes()).containsOnlyKeys("logRow");
  }

  @Test
  void selectionIsPastedIntoAnotherJobWithItsCommentsAndLinks() throws IOException {
    bench.open("people", JOB);
    drag(bench.at(20, 20), bench.at(600, 180));
    await("the selection", () -> bench.canvas().selectedIds().size() == 2);
    press("ctrl+c");

    bench.open("other", "job: other\ncomponents:\n  show:\n    type: Warn\n    message: hello\n");
    click(bench.at(300, 300));
    press("ctrl+v");

    bench.awaitText("people:   # the sample");
    assertThat(bench.diagram().edges()).containsExactly(rows("people", "show2"));
    assertThat(ui(() -> bench.editor().job().problems())).isEmpty();
  }

  @Test
  void noteIsAddedTypedAndMoved() throws IOException {
    bench.open("people", JOB);

    Screen.contextMenu(bench.canvas(), bench.at(80, 240), "n");
    Screen.find(Text.class, "of the note", Text::isFocusControl);
    type("Ask: why #1?\n");
    bench.awaitText("why #1?");
    drag(bench.at(120, 270), bench.at(280, 270));

    bench.awaitText("at: [240, 240]");
    assertThat(bench.diagram().notes()).extracting(Note::text).containsExactly("Ask: why #1?");
  }

  @Test
  void jobWithoutLayoutIsArrangedWithoutBeingChanged() throws IOException {
    String bare = JOB.substring(0, JOB.indexOf("layout:"));
    bench.open("people", bare);

    Diagram diagram = bench.diagram();
    assertThat(diagram.spot("show")).isEqualTo(diagram.spot("people").plus(AutoLayout.COLUMN, 0));
    assertThat(bench.text()).isEqualTo(bare);
  }

  @Test
  void aChainOfLoneComponentsStandsInOneLine() throws IOException {
    bench.open(
        "chain",
        """
        components:
          one: {type: Warn, message: a}
          two: {type: Warn, message: b, after: one}
          three: {type: Warn, message: c, after: two}
        """);
    Diagram diagram = bench.diagram();
    assertThat(diagram.spot("three").y()).isEqualTo(diagram.spot("one").y());
  }

  @Test
  void gesturesFollowTheZoom() throws IOException {
    bench.open("people", JOB);
    press("ctrl+minus ctrl+minus ctrl+minus ctrl+minus");
    await("half size", () -> bench.canvas().viewport().zoom() == 0.5);

    drag(bench.component("show"), bench.at(24 + 640, 24 + 320));

    bench.awaitText("show: [640, 320]");
  }

  @Test
  void fileFromTheRepositoryBecomesAConfiguredInput() throws IOException {
    bench.write("prices.csv", "item;price\ntea;2.50\nrice;1.25\n");
    bench.open("prices", "job: prices\n");

    drag(Screen.treeItem("prices.csv"), bench.at(150, 100));
    Screen.find(Text.class, "to choose with", Text::isFocusControl);
    press("Return");

    bench.awaitText("path: ${project}/prices.csv");
    assertThat(bench.text()).contains("type: FileInputDelimited", "item: string", "price: decimal");
    assertThat(ui(() -> bench.editor().job().problems())).isEmpty();
  }

  @Test
  void tableFromTheRepositoryBecomesAConfiguredInput() throws Exception {
    bench.write("connections/shop.yaml", "url: jdbc:sqlite:${project}/shop.db\n");
    bench.write(
        ".fill.job.yaml",
        """
        components:
          rows: {type: FixedFlowInput, schema: {item: string}, rows: [[tea]]}
          table: {type: JdbcTableOutput, from: rows, connection: shop, table: prices, actionOnTable: create}
        """);
    bench.millrace("run", ".fill.job.yaml");
    bench.open("read", "job: read\n");
    click(Screen.treeItem("shop"));
    press("plus");

    drag(Screen.treeItem("prices"), bench.at(150, 100));
    Screen.field("Component to add");
    type("JdbcInput\n");

    bench.awaitText("table: prices");
    assertThat(bench.text()).contains("connection: shop", "item: string");
    assertThat(ui(() -> bench.editor().job().problems())).isEmpty();
  }

  private static Edge rows(String from, String to) {
    return new Edge(Wire.Type.ROW, Link.parse(from), to);
  }
}
