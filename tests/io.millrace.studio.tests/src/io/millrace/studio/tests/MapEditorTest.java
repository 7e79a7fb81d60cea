package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.doubleClick;
import static io.millrace.studio.tests.Robot.drag;
import static io.millrace.studio.tests.Robot.pause;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.forms.grid.Grid;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MapEditorTest {
  private static final String JOB =
      """
      components:
        orders:
          type: FixedFlowInput
          schema: {id: int, customer: int, quantity: int}
          rows: [[1, 7, 2], [2, 8, 5]]
        customers:
          type: FixedFlowInput
          schema: {number: int, name: string}
          rows: [[7, Ada]]
        joined:   # by hand
          type: Map
          from: orders
          lookups:
            customers: {}
        show: {type: LogRow, from: joined, format: csv}
      layout: {orders: [80, 60], customers: [80, 200], joined: [280, 60], show: [480, 60]}
      """;

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void draggedColumnsAndTypedExpressionsMakeAJobThatRuns() throws IOException {
    openEditor(JOB);
    Grid row = Forms.mapTable("row");
    Grid customers = Forms.mapTable("customers");
    Grid vars = Forms.mapTable("vars");
    Grid main = Forms.mapTable("main");

    drag(Forms.cell(row, 1, "Column"), Forms.cell(customers, 0, "Must equal"));
    drag(Forms.cell(customers, 1, "Column"), Forms.cell(main, 0, "Expression"));
    drag(Forms.cell(row, 2, "Column"), Forms.cell(vars, 0, "Expression"));
    drag(Forms.cell(vars, 0, "Variable"), Forms.cell(main, 1, "Expression"));
    bench.awaitText("quantity: vars.quantity");
    Forms.fill(vars, 0, "Expression", "row.quantty * 2");
    Screen.words("did you mean 'quantity'");
    press("ctrl+a");
    type("row.quantity * 2\tdoubled\n");
    bench.awaitText("quantity: vars.doubled");
    click(Screen.tool("Left join ▾"));
    pause(200);
    press("End", "Return");
    bench.awaitText("join: inner");
    Forms.answer("Map joined", "OK");
    Screen.awaitMainWindow();

    bench.run();
    assertThat(bench.awaitConsole("Ada,4")).contains("name,quantity").doesNotContain(",10");
  }

  @Test
  void autoMapFillsByNameAndCancelPutsEveryByteBack() throws IOException {
    String job =
        JOB.replace(
            "customers: {}\n",
            "customers: {}\n    outputs:\n      main:\n        columns: {NAME: {}, other: {}}\n      rest: {}\n");
    openEditor(job);

    click(Screen.tool("Auto Map"));
    bench.awaitText("NAME: customers.name, other: {}");
    Grid rest = Forms.mapTable("rest");
    await(
        "all columns",
        () ->
            Forms.texts(rest, "Column")
                .equals(List.of("id", "customer", "quantity", "number", "name")));
    press("ctrl+z");
    bench.awaitText("one step back", job::equals);
    press("ctrl+shift+z");
    bench.awaitText("customers.name");

    Forms.answer("Map joined", "Cancel");
    bench.awaitText("as it was", job::equals);
  }

  @Test
  void theComponentViewReachesWhatLiesWithinARecord() throws IOException {
    bench.open("orders", JOB);
    Forms.select(bench, "joined");

    click(Forms.cell(Forms.grid("Link"), 0, "More"));
    Screen.dialog("Lookups: customers");
    Forms.fill(Forms.grid("Expression"), 0, "Name", "number\trow.customer");
    Forms.answer("Lookups: customers", "Close");

    bench.awaitText(
        "with the key",
        JOB.replace("customers: {}", "customers:\n        keys:\n          number: row.customer")
            ::equals);
  }

  private void openEditor(String job) throws IOException {
    bench.open("orders", job);
    doubleClick(bench.component("joined"));
    Screen.dialog("Map joined");
    bench.settle();
  }
}
