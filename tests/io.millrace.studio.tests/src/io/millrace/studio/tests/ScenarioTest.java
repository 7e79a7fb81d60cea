package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.doubleClick;
import static io.millrace.studio.tests.Robot.drag;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.canvas.Port;
import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.run.JobRun;
import io.millrace.support.text.Json;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.swt.widgets.Label;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whole jobs, made from an empty project with nothing but the mouse and the keys. */
class ScenarioTest {
  @RegisterExtension final Bench bench = new Bench();

  /** The steps of Talend's page on tMapROjaiOutput, which docs/tutorial.md follows too. */
  @Test
  void candidatesBecomeNestedDocuments() throws Exception {
    newJob("candidates");
    String rows = bench.drop("FixedFlowInput", 150, 120);
    String store = bench.drop("OjaiOutput", 450, 120);
    Screen.contextMenu(bench.canvas(), bench.component(rows), "rm");
    click(bench.component(store));
    Forms.answer("Propagate", "Yes");
    bench.awaitText("_id: string key");

    openSettings(rows);
    click(Screen.button("Edit Schema…"));
    Screen.dialog("Schema of " + rows);
    List<String> columns =
        List.of(
            "firstname", "lastname", "sex", "married\tBoolean", "age\tInteger", "salary\tFloat");
    for (String column : columns) {
      click(Screen.tool("Add a row"));
      type(column + "\n");
    }
    Forms.answer("Schema of " + rows, "OK");
    bench.awaitText("salary: float");
    Forms.fill(
        Forms.grid("salary"),
        0,
        "_id",
        "1\tAda\tOkafor\tF\ttrue\t36\t5200.5\t"
            + "2\tBruno\tLindqvist\tM\tfalse\t29\t4100.25\t"
            + "3\tChen\tO'Neil\tM\ttrue\t51\t7300.75\t"
            + "4\tDara\tVan Dijk\tF\tfalse\t44\t6150.5\n");
    bench.awaitText("6150.5");

    openSettings(store);
    Forms.fill("Table", "/apps/candidates\n");
    Forms.choose("Action on table", "Drop if exists and create");
    Forms.choose("Action on data", "Insert");
    Forms.fill(
        Forms.grid("Parent field path"),
        1,
        "Parent field path",
        "Name\nName\nStatus\nStatus\nStatus\n");
    bench.awaitText("age: Status");
    assertThat(bench.run()).isEqualTo(JobRun.Outcome.SUCCEEDED);

    bench.write(
        ".read.job.yaml",
        """
        job: read
        components:
          stored: {type: OjaiInput, table: /apps/candidates, schema: {candidate: document}}
          show: {type: LogRow, from: stored, format: json}
        """);
    assertThat(bench.millrace("run", ".read.job.yaml").lines().map(Json::parse))
        .containsExactly(
            candidate("1", "Ada", "Okafor", "F", true, 36, "5200.5"),
            candidate("2", "Bruno", "Lindqvist", "M", false, 29, "4100.25"),
            candidate("3", "Chen", "O'Neil", "M", true, 51, "7300.75"),
            candidate("4", "Dara", "Van Dijk", "F", false, 44, "6150.5"));
  }

  @Test
  void filesAreJoinedIntoPostgresByAnExportedJar() throws Exception {
    // In OSGi, nothing else loads the driver.
    Class.forName("org.postgresql.Driver");
    TestDatabase database = PostgresServer.newDatabase();
    bench.write(
        "orders.csv", "order_id,customer_id,quantity,price\n1,7,2,2.50\n2,8,3,1.25\n3,9,1,9.99\n");
    bench.write("customers.csv", "customer_id,name\n7,Ada\n8,Núñez\n");
    newJob("sales");
    // Until both files are listed, an item can move away from under the mouse.
    Screen.treeItem("customers.csv");
    dropFile("orders", 120, 100);
    dropFile("customers", 120, 280);
    String map = bench.drop("Map", 360, 100);
    String table = bench.drop("JdbcTableOutput", 600, 100);
    link("orders", map);
    link("customers", map);
    link(map, table);

    doubleClick(bench.component(map));
    Screen.dialog("Map " + map);
    Grid orders = Forms.mapTable("row");
    Grid customers = Forms.mapTable("customers");
    Grid main = Forms.mapTable("main");
    drag(Forms.cell(orders, 1, "Column"), Forms.cell(customers, 0, "Must equal"));
    drag(Forms.cell(orders, 0, "Column"), Forms.cell(main, 0, "Expression"));
    drag(Forms.cell(customers, 1, "Column"), Forms.cell(main, 1, "Expression"));
    Forms.fill(
        main,
        2,
        "Expression",
        "row.price.multiply(BigDecimal.valueOf(row.quantity))\ttotal\tdecimal(14,2)\n");
    bench.awaitText("decimal(14,2)");
    Forms.answer("Map " + map, "OK");
    Screen.awaitMainWindow();

    openSettings(table);
    Forms.choose("Connection", "Built-In");
    Forms.fill("JDBC URL", database.url() + "\n");
    Forms.fill("User", database.user() + "\n");
    Forms.fill("Table", "sales\n");
    Forms.choose("Action on table", "Create");
    bench.awaitText("actionOnTable: create");
    Path jar = bench.export();
    assertThat(database.tables()).isEmpty();

    // In a jar, ${project} is the jar's folder.
    bench.runJar(jar, "orders.csv", "customers.csv");

    assertThat(database.rows("SELECT order_id, name, total FROM sales ORDER BY 1"))
        .containsExactly("1|Ada|5.00", "2|Núñez|3.75", "3|null|9.99");
  }

  private void newJob(String name) {
    press("ctrl+n");
    Screen.dialog("New Job");
    type(name + "\n");
    bench.follow(name);
    Screen.awaitMainWindow();
  }

  private void dropFile(String name, int x, int y) {
    drag(Screen.treeItem(name + ".csv"), bench.at(x, y));
    Screen.field("Component to add");
    press("Return");
    bench.awaitText(name + ".csv");
  }

  private void link(String from, String to) {
    bench.dragLink(from, Port.ROW, to);
    await("the link", () -> bench.canvas().diagram().flows(from, to));
  }

  private void openSettings(String id) {
    Screen.awaitMainWindow();
    doubleClick(bench.component(id));
    Screen.find(Label.class, "that names " + id, label -> label.getText().equals(id));
  }

  private static Object candidate(
      String id, String first, String last, String sex, boolean married, int age, String salary) {
    return Json.parse(
        """
        {"candidate": {"_id": "%s", "Name": {"firstname": "%s", "lastname": "%s"},
         "Status": {"sex": "%s", "married": %s, "age": %s}, "salary": %s}}
        """
            .formatted(id, first, last, sex, married, age, salary));
  }
}
