package io.millrace.components.ojai;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The loading of a vendor's driver, and writing through one that has no transactions. MapR-DB
 * itself is not tested: see {@link MaprStandIn}.
 */
class MaprLoadingTest extends OjaiConformanceTest {
  private static Path home;

  @BeforeAll
  static void installClient() throws Exception {
    home = MaprStandIn.install();
  }

  private String client(String settings) {
    return "url: 'ojai:mapr:%s', mapr: {home: '%s', %s}"
        .formatted(workspace.path("cluster"), home, settings);
  }

  private Store store(String settings) {
    return new Store(workspace, "table: /people, " + client(settings));
  }

  @Override
  protected String sink(String name) {
    return super.sink(name) + ", " + client("version: 6.1");
  }

  @Override
  protected String source(String name) {
    return super.source(name) + ", " + client("version: 6.1");
  }

  @Test
  void updatesQueriesAndTruncationNeedOnlyTheOjaiApi() {
    Store store = store("").filled();

    store.write("[[2, Bo, null], [3, Chen, 51]]", "actionOnData: update").exits(3);
    assertThat(store.people()).isEqualTo("1 Ada 36; 2 Bo null");
    assertThat(store.read("schema: {age: int}, query: '{age: {$gt: 30}}'").succeeds().out())
        .isEqualTo("{\"age\":36}\n");

    store.write("[[3, Chen, 51]]", "actionOnTable: truncate").succeeds();
    assertThat(store.people()).isEqualTo("3 Chen 51");
  }

  @Test
  void aFailureMidwaySaysWhatWasWrittenAndHowToGoOn() {
    Store store = store("").filled();
    String rows = "[[3, Chen, 51], [down, Dara, 44]]";

    store
        .write(rows, "bulkWriteSize: 1")
        .exits(1)
        .says("the cluster is down", "has taken at least 1 of", "insertOrReplace");
    store.write(rows, "actionOnData: replace").exits(1).says("was emptied", "load it anew");
  }

  @Test
  void aSecondClustersTablesLieUnderItsName() {
    store("cluster: second").filled();

    assertThat(new Store(workspace, "table: /mapr/second/people, " + client("")).documents())
        .hasSize(2);
  }

  @Test
  void aClientThatDoesNotMatchIsNamed() {
    store("version: 6.2").read("limit: 1").exits(1).says("asks for MapR 6.2", "is 6.1.0");
    store("cluster: secnod").read("limit: 1").exits(1).says("did you mean 'second'");
    workspace.env("MAPR_HOME", "client");
    Store bare = new Store(workspace, "table: t, url: 'ojai:mapr:'");
    bare.read("limit: 1")
        .exits(1)
        .says("client/conf/mapr-clusters.conf", "install the MapR client");
    workspace.write("client/conf/mapr-clusters.conf", "first a:7222\n");
    bare.read("limit: 1").exits(1).says("no mapr-ojai-driver jar");
  }

  @Test
  void aLoginPassesItsPasswordOnStandardInputAlone() throws IOException {
    Path calls = workspace.path("calls");
    Files.createDirectories(home.resolve("bin"));
    for (String tool : List.of("maprlogin", "kinit")) {
      String script =
          "#!/bin/sh\nread -r typed\necho \"%s $* <$typed\" >> '%s'\n[ \"$typed\" != wrong ] || { echo refused; exit 1; }\n";
      assertThat(
              Files.writeString(home.resolve("bin/" + tool), script.formatted(tool, calls))
                  .toFile()
                  .setExecutable(true))
          .isTrue();
    }
    String user =
        "user: ada, password: '${env:PASSWORD}', kinit: '"
            + home.resolve("bin/kinit")
            + "', login: ";

    workspace.env("PASSWORD", "hunter2");
    store(user + "password").filled();
    store(user + "kerberos").filled();

    assertThat(Files.readAllLines(calls))
        .containsExactly(
            "maprlogin password -user ada -cluster first <hunter2",
            "kinit ada <hunter2",
            "maprlogin kerberos -cluster first <");
    workspace.env("PASSWORD", "wrong");
    store(user + "password").read("limit: 1").exits(1).says("cannot log in to MapR", "refused");
  }
}
