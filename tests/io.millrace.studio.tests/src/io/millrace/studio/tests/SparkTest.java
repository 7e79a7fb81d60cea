package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.ui;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.Studio;
import io.millrace.studio.run.RunView;
import java.io.IOException;
import org.eclipse.swt.widgets.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the studio hands to Spark. The jobs themselves run in tests/io.millrace.tests.spark. */
class SparkTest {
  @RegisterExtension final Bench bench = new Bench();

  @Test
  void theTransferWizardEndsInAnOrdinaryJobAndRunsIt() throws IOException {
    bench.write("connections/shop.yaml", "url: jdbc:h2:mem:shop\n");
    await(
        "the connection",
        () -> Studio.files().contains(bench.root().resolve("connections/shop.yaml")));
    Tree repository =
        Screen.find(
            Tree.class,
            "of the Repository",
            tree -> tree.getItemCount() > 0 && tree.getItem(0).getText().equals("Jobs"));
    Screen.contextMenu(repository, Screen.treeItem("Jobs"), "s");
    Screen.dialog("New Spark Transfer");
    Forms.fill("Name", "export");
    Forms.fill("Group", "sales");
    Forms.choose("Priority", "HIGH");
    click(Screen.button("Test"));
    Screen.words("Connected to H2");
    Robot.screenshot("spark-transfer");
    click(Screen.button("Next >"));
    Forms.fill("Spark instance", "no-master");
    Forms.fill("Parallel tasks", "20");
    Forms.fill("Spark table", "lake.orders");
    click(Screen.button("Next >"));
    Forms.fill("Table name", "orders");
    Forms.fill("Staging table", "orders_staging");
    Forms.answer("New Spark Transfer", "Save and Run");

    bench.awaitConsole("'no-master' is not a Spark master");
    assertThat(bench.read("sales/export.job.yaml"))
        .containsSubsequence(
            "SparkInput",
            "root.default",
            "HIGH",
            "20",
            "lake.orders",
            "JdbcTableOutput",
            "connection: shop",
            "stagingTable: orders_staging");
  }

  @Test
  void theRunViewChoosesTheEngine() throws IOException {
    bench.open(
        "one",
        "components:\n  rows: {type: FixedFlowInput, schema: {id: int}, rows: [[1]]}\n  show: {type: LogRow, from: rows}\n");
    ui(() -> Studio.showView(RunView.ID));
    Forms.choose("Engine", "spark");

    bench.run();

    assertThat(bench.awaitConsole("on the driver")).contains("rows: one task");
    Robot.screenshot("spark-engine");
  }
}
