package io.millrace.components.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.ConnectionType;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConnectionsTest {
  private static final String PASSWORD = "s3cret%21x";

  @TempDir Path folder;

  private Result test(String connection) {
    Workspace workspace = new Workspace(folder).env("PASSWORD", PASSWORD);
    workspace.write("millrace.yaml", "");
    workspace.write("connections/db.yaml", connection);
    Result result = workspace.millrace("connection", "test", "db");
    assertThat(result.out() + result.err()).doesNotContain("s3cret");
    return result;
  }

  private static int closedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static Path jarOf(String className) throws Exception {
    return Path.of(
        Class.forName(className).getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aFailureNamesItsLikelyCause(Engine engine) throws IOException {
    TestDatabase database = engine.newDatabase(folder);
    Result good = test(database.connection()).succeeds();
    assertThat(good.out() + good.err()).containsIgnoringCase(engine.name());
    String server = database.url().replaceFirst("(:\\d+/).*", "$1");
    test("{url: '%s', user: nobody, password: '${env:PASSWORD}'}".formatted(database.url()))
        .exits(1)
        .says("refused the login");
    test("{url: '%snowhere', user: %s}".formatted(server, database.user()))
        .exits(1)
        .says("no such database");
    String closed = server.replace("" + database.port(), "" + closedPort());
    test("{url: '%sdb?password=${env:PASSWORD}'}".formatted(closed))
        .exits(1)
        .says("nothing listens");
  }

  @Test
  void noMessageShowsAPasswordInsideAUrl() throws IOException {
    String host = "127.0.0.1:" + closedPort();
    for (String url :
        List.of(
            "jdbc:postgresql://127.0.0.1:port/db?password=P",
            "jdbc:mariadb://me:P@" + host + "/db",
            "jdbc:mysql://" + host + "/db?user=me&password=P",
            "jdbc:sqlserver://" + host + ";loginTimeout=1;connectRetryCount=0;password={P}",
            "jdbc:oracle:thin:me/P@" + host + "/db",
            "jdbc:h2:nonsense:;PASSWORD=P;;=",
            "jdbc:unknown:x;pwd=P",
            "postgres://me:P@" + host)) {
      assertThat(test("url: '" + url.replaceFirst("P(?![A-Z])", "\\${env:PASSWORD}") + "'").exit())
          .as(url)
          .isNotZero();
    }
  }

  @Test
  void noDriverLogsAPassword() throws Exception {
    Workspace workspace = new Workspace(folder).env("PASSWORD", PASSWORD);
    workspace.write("millrace.yaml", "");
    workspace.write(
        "connections/db.yaml",
        "url: jdbc:postgresql://127.0.0.1:" + closedPort() + "?password=${env:PASSWORD}");
    assertThat(workspace.start(List.of(), "connection", "test", "db").waitFor()).isOne();
    assertThat(workspace.read("process.log"))
        .contains("must have the form")
        .doesNotContain("s3cret");
  }

  @Test
  void aMissingDriverOrFileIsNamedWithItsFix() {
    test("url: jdbc:oracle:thin:@127.0.0.1:1/db").exits(1).says("driverArtifact: com.oracle");
    test("{url: 'jdbc:x:y', driverClass: no.Such}").exits(1).says("there is no class no.Such");
    test("{url: 'jdbc:x:y', driverJar: absent.jar}").exits(1).says("absent.jar does not exist");
    test("{url: 'jdbc:x:y', driverArtifact: 'a b'}").says("group:artifact:version");
    test("url: jdbc:sqlite:" + folder.resolve("typo.db")).exits(1).says("typo.db does not exist");
    assertThat(folder.resolve("typo.db")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aDriverInItsOwnClassLoaderStillLoadsInBulk(Engine engine) throws Exception {
    boolean postgres = engine == Engine.POSTGRESQL;
    Files.copy(
        jarOf(postgres ? "org.postgresql.Driver" : "org.mariadb.jdbc.Driver"),
        folder.resolve("own.jar"));
    Site site = Site.of(engine, folder).with("driverJar: own.jar");
    site.execute(
        "create table t (id int, how text" + (postgres ? " default current_query())" : ")"));
    String loads = "show global status like 'Com_load'";
    String before = postgres ? "" : site.row(loads);
    site.load("{id: int}", "1\n", "table: t").succeeds();
    if (postgres) {
      assertThat(site.row("select how from t")).startsWith("COPY");
      assertThat(site.readLines("query: select current_query()").get(0)).contains("COPY");
    } else {
      assertThat(site.row(loads)).isNotEqualTo(before);
    }
  }

  @Test
  void aMySqlUrlNeedsNoDriverOfItsOwn() {
    TestDatabase database = MariaDbServer.newDatabase();
    Site site =
        new Site(
            new Workspace(folder), database, database.connection().replace("mariadb", "mysql"));
    assertThat(site.readLines("query: select 1")).containsExactly("1");
  }

  @Test
  void aUserWithFewPrivilegesStillLoadsAndReads() {
    Site site = Site.of(Engine.MARIADB, folder).withPeople("1, 'Ada', 36");
    site.execute(
        "create user plain identified by 'plain-word'",
        "grant select, insert, update on people to plain");
    Site plain =
        Site.of(
            new TestDatabase(
                site.database().url() + "?allowLocalInfile=${text}", "plain", "plain-word"),
            folder);
    for (String local : List.of("text=true", "text=false")) {
      plain
          .load(
              Site.PEOPLE,
              Site.lines(500, id -> id + ",n," + (id - 2)),
              "table: people, actionOnData: upsert",
              "--set",
              local)
          .exits(3);
    }
    Result read =
        plain
            .read("table: people, splits: 4", "--threads", "2", "--set", "text=true")
            .succeeds()
            .says("on one connection");
    assertThat(read.rows("read")).isEqualTo(500);
  }

  @ParameterizedTest
  @EnumSource
  void tablesAndTheirSchemasAreBrowsed(Engine engine) {
    TestDatabase database = engine.newDatabase(folder);
    database.execute(
        "create table orders (id bigint primary key, price decimal(10,2) not null, placed date)");
    ConnectionSettings connection =
        new ConnectionSettings(
            database.url(), database.user(), null, Map.of(), null, null, null, null);
    ConnectionType.Table orders = new ConnectionType.Table(null, "orders");
    assertThat(new JdbcInput().tables(connection))
        .contains(orders)
        .noneMatch(table -> table.name().equals("columns"));
    assertThat(new JdbcInput().schema(connection, orders))
        .hasToString("{id: long key, price: decimal(10,2) required, placed: date}");
  }

  @Test
  void anExportedJarHoldsItsOwnDriverAndNamesAMissingOne() throws Exception {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople("1, 'Ada', 36");
    Workspace workspace = site.workspace();
    workspace.write(
        "show.job.yaml",
        """
        job: show
        context: {url: "%s"}
        components:
          read: {type: JdbcInput, connection: {url: "${url}", user: etl}, table: people, splits: 2}
          show: {type: LogRow, from: read, format: csv, header: false}
        """
            .formatted(site.database().url()));
    workspace.millrace("build", "show.job.yaml", "-o", ".").succeeds();
    Result run = workspace.call(Workspace.java(), "-jar", "show.jar", "--threads", "2").succeeds();
    assertThat(run.out()).isEqualTo("1,Ada,36\n");
    assertThat(run.err()).doesNotContain("SLF4J");
    workspace
        .call(Workspace.java(), "-jar", "show.jar", "--set", "url=jdbc:h2:mem:x")
        .exits(1)
        .says("build --with h2");
  }
}
