package io.millrace.tests.talend;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One job goes through the database families, against each real server. */
class DatabasesTest extends ImportFixture {

  @ParameterizedTest
  @ValueSource(strings = {"Postgresql", "Mysql"})
  void aJobLoadsQueriesAndTransformsItsTables(String vendor) {
    TestDatabase database =
        vendor.equals("Mysql") ? MariaDbServer.newDatabase() : PostgresServer.newDatabase();
    database.execute(
        "create table pairs (older varchar(9), younger varchar(9))",
        "create table notes (note varchar(20))",
        vendor.equals("Mysql")
            ? "create procedure jot(text varchar(20)) insert into notes values (text)"
            : "create procedure jot(text varchar) language sql as 'insert into notes values (text)'");
    String[] login = {
      "HOST='127.0.0.1'",
      "PORT='" + database.port() + "'",
      "DBNAME='" + database.url().replaceAll(".*/|\\?.*", "") + "'",
      "USER='" + database.user() + "'",
      "PASS=unread",
      "PROPERTIES='" + database.url().replaceFirst("[^?]*\\??", "") + "'"
    };
    here.write("talend/process/load_0.1.item", Samples.databases(vendor, login));
    imported().says("1 converted");
    here.env(
        here.read("new/import-report.md").replaceFirst("(?s).*?`(\\w+_PASSWORD)`.*", "$1"),
        database.password());

    assertThat(run("load").succeeds().says("absent").out())
        .isEqualTo("Bo|Ann\nAnn|\nhistory\nnotes\npairs\npeople\n");
    assertThat(database.rows("select name, age from people order by 1"))
        .containsExactly("Ann|2", "Bo|3");
    assertThat(database.rows("select * from pairs")).containsExactly("Bo|Ann");
    assertThat(database.rows("select * from notes order by 1"))
        .containsExactly("Ann", "Ann!", "Bo", "Bo!");
    assertThat(database.rows("select id, name, age from history order by 1"))
        .containsExactly("1|Bo|3", "2|Ann|2");
  }
}
