package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.type;
import static io.millrace.studio.tests.Robot.ui;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.RepositoryItem;
import io.millrace.studio.Studio;
import io.millrace.studio.forms.data.Passwords;
import io.millrace.studio.repository.NewItemWizard;
import io.millrace.studio.ui.Ui;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConnectionWizardTest {
  private static final String PASSWORD = "pa$$ ${word: #1";

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void aTestedConnectionRunsAJobAndLeavesItsPasswordOutOfTheProject() throws Exception {
    // In OSGi, nothing else loads the driver.
    Class.forName("org.postgresql.Driver");
    TestDatabase database = PostgresServer.newDatabase();
    database.execute(
        "CREATE ROLE wizard LOGIN SUPERUSER PASSWORD '" + PASSWORD + "'",
        "CREATE TABLE invoices (id int PRIMARY KEY, total numeric(8,2))",
        "INSERT INTO invoices VALUES (1, 41.50)");
    Ui.later(() -> NewItemWizard.open(RepositoryItem.Kind.CONNECTION, null));
    Screen.dialog("New Connection");

    Forms.fill("Name", "sales");
    Forms.fill("JDBC URL", database.url() + "\twizard\twrong");
    click(Screen.button("Test Connection"));
    Screen.words("assword authentication failed");
    Forms.fill("Password", PASSWORD);
    click(Screen.button("Next >"));
    Screen.words("Select one to see its columns");
    click(Screen.field("Find a table"));
    type("invoices");
    click(Forms.cell(Forms.grid("Table"), 0, "Table"));
    click(Screen.button("Save Columns as a Schema…"));
    Forms.answer("New Schema", "OK");
    Screen.words("Saved the schema invoices");
    Forms.answer("New Connection", "Finish");
    Screen.awaitMainWindow();

    assertThat(bench.read("connections/sales.yaml"))
        .endsWith("user: wizard\npassword: ${env:SALES_PASSWORD}\n");
    assertThat(bench.read("schemas/invoices.yaml")).isEqualTo("id: int key\ntotal: decimal(8,2)\n");
    bench.open(
        "read",
        "components:\n  in: {type: JdbcInput, connection: sales, table: invoices, schema: invoices}\n  show: {type: LogRow, from: in}\n");
    bench.run();
    bench.awaitConsole("41.50");
    try (Stream<Path> files = Files.walk(bench.root())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).as("%s", file).doesNotContain("pa$$");
      }
    }
  }

  @Test
  void aPasswordInAUrlBecomesAVariable() throws IOException {
    bench.open("read", "components:\n  in:\n    type: JdbcInput\n    connection: {user: sa}\n");
    Forms.select(bench, "in");

    Forms.fill("JDBC URL", "jdbc:h2:mem:db;PASSWORD=hunter2;MODE=MySQL\n");

    bench.awaitText("PASSWORD=${env:READ_IN_PASSWORD};MODE=MySQL");
    assertThat(Passwords.environment(ui(Studio::project)))
        .containsEntry("READ_IN_PASSWORD", "hunter2");
  }
}
