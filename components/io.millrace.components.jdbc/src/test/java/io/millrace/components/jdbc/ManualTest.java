package io.millrace.components.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs that the manual and the example show. */
class ManualTest {
  private static final Path ROOT = Path.of("../..");

  @TempDir Path folder;

  @Test
  void everyJobOfThePageRuns() throws IOException {
    TestDatabase database = PostgresServer.newDatabase();
    database.execute(
        "create table orders (id int, customer_id int, region text, changed_at timestamp)",
        "insert into orders values (1, 1, 'north', '2020-01-01'), (2, 1, 'south', '2020-01-01')",
        "create table sales (id bigint, sold date)",
        "create procedure book_sale(bigint, date) language sql as 'insert into sales values ($1, $2)'");
    Workspace workspace = new Workspace(folder);
    workspace.write("connections/warehouse.yaml", database.connection());
    workspace.write("orders.csv", "id,total\n1,0.10\n");
    workspace.write("sales.csv", "id,sold\n1,2026-03-01\n");
    workspace.write("customers.csv", "code,name,city\na,Ada,Oslo\n");

    Matcher jobs =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(Files.readString(ROOT.resolve("docs/databases.md")));
    while (jobs.find()) {
      workspace.run(jobs.group(1), "--now", "2026-03-01T12:00:00").succeeds();
      workspace.run(jobs.group(1), "--now", "2026-03-01T12:00:00").succeeds();
    }

    assertThat(database.rows("select * from orders_202603")).containsExactly("1|0.10");
    assertThat(workspace.read("orders-20260301-1200.csv"))
        .contains("north")
        .doesNotContain("south");
    assertThat(database.rows("select * from sales")).containsExactly("1|2026-03-01");
    assertThat(database.rows("select customer_key, city from dim_customer where is_current"))
        .containsExactly("1|Oslo");
  }

  @Test
  void theExampleCopiesASchemaWhollyOrNotAtAll() throws IOException {
    Workspace workspace = new Workspace(folder);
    for (String file :
        List.of(
            "millrace.yaml",
            "create-shop.job.yaml",
            "copy-schema.job.yaml",
            "connections/shop.yaml",
            "connections/mirror.yaml")) {
      workspace.write(file, Files.readAllBytes(ROOT.resolve("examples/copy-schema").resolve(file)));
    }
    workspace.runFile("create-shop").succeeds();
    workspace.runFile("copy-schema").succeeds();
    assertThat(workspace.runFile("copy-schema").succeeds().out())
        .containsPattern("Ada Okafor.*24\\.15");

    new TestDatabase("jdbc:sqlite:" + folder.resolve("out/shop.db"), "", "")
        .execute("update customers set name = 'Changed'", "update orders set placed = 'no time'");
    workspace.runFile("copy-schema").exits(1);
    TestDatabase mirror = new TestDatabase("jdbc:h2:" + folder.resolve("out/mirror"), "", "");
    assertThat(mirror.rows("select name from customers")).contains("Ada Okafor");
    assertThat(mirror.tables()).containsExactlyInAnyOrder("customers", "orders");
  }
}
