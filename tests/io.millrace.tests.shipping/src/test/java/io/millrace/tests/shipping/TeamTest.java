package io.millrace.tests.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** From the archive alone: a third party's component, a project, Maven, and a jar on PostgreSQL. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TeamTest {
  private static final String COMPONENT_JAR = "target/mask-columns-1.0.0.jar";
  private static final String JOB =
      """
      job: cards
      context:
        url: {type: string}
        user: etl
      components:
        cards:
          type: FileInputDelimited
          path: cards.csv
          schema: {id: int key, card: string}
        masked: {type: MaskColumns, from: cards, columns: [card]}
        load:
          type: JdbcTableOutput
          from: masked
          connection: {url: '${url}', user: '${user}'}
          table: cards
          actionOnTable: dropIfExistsAndCreate
      """;
  private static final String TEST =
      """
      tests:
        no whole number is loaded:
          set: {url: unused}
          given: {cards: {rows: [[1, '4111222233334444']]}}
          expect: {load: {rows: [[1, '************4444']]}}
      """;

  private static Workspace component;
  private static Workspace project;

  @BeforeAll
  static void createProjects() throws Exception {
    component = Unpacked.copyOf(Unpacked.HOME.resolve("component-template"), "a component");
    project = Unpacked.in("our jobs");
    Unpacked.millrace(project, "init", ".").succeeds();
    project.write("jobs/cards.job.yaml", JOB);
    project.write("jobs/cards.test.yaml", TEST);
  }

  @Test
  @Order(1)
  void theTemplateBuildsAndTheConformanceSuiteIsPublished() throws Exception {
    Path page = Unpacked.HOME.resolve("docs/conformance.md");
    component.write(
        "src/test/java/DelimitedConformanceTest.java",
        "import io.millrace.testkit.conformance.*;\nimport java.util.Optional;\n"
            + Files.readString(page).split("```(java)?")[1]);
    Unpacked.maven(component, "install", "-DargLine=" + Unpacked.QUICK)
        .succeeds()
        .says("in com.example.MaskColumnsTest", "in DelimitedConformanceTest");
    assertThat(Files.readAllLines(component.path("src/main/java/com/example/MaskColumns.java")))
        .hasSizeLessThan(60);
  }

  @Test
  @Order(2)
  void mavenTestsAndPackagesAJobThatUsesIt() throws Exception {
    String dependency =
        "<dependency><groupId>com.example</groupId><artifactId>mask-columns</artifactId><version>1.0.0</version></dependency>";
    project.write(
        "pom.xml",
        project.read("pom.xml").replace("</dependencies>", dependency + "</dependencies>"));
    Unpacked.maven(project, "package", "-Dmillrace.with=postgresql")
        .succeeds()
        .says("no problems in 2 jobs", "2 tests: 2 passed", "wrote target/jobs/cards.jar");
    assertThat(project.read("target/millrace-reports/TEST-jobs.xml"))
        .contains("no whole number is loaded");
  }

  @Test
  @Order(3)
  void theJarLoadsPostgresqlOnABareJreAndOnTheNewestJdk() throws Exception {
    Workspace server = Unpacked.in("server");
    Files.copy(project.path("target/jobs/cards.jar"), server.path("cards.jar"));
    server.write("cards.csv", "id,card\n1,4111222233334444\n2,\n");
    for (List<String> java :
        List.of(
            List.of(Workspace.java(), "--limit-modules", "java.se"),
            List.of(Unpacked.newestJava()))) {
      TestDatabase database = PostgresServer.newDatabase();
      Unpacked.call(
              server, java, Unpacked.QUICK, "-jar", "cards.jar", "--set", "url=" + database.url())
          .succeeds();
      assertThat(database.rows("SELECT coalesce(card, 'none') FROM cards ORDER BY id"))
          .containsExactly("************4444", "none");
    }
  }

  @Test
  @Order(4)
  void fromPluginsTheSameJarIsBuiltInAnotherPlaceZoneAndLanguage() throws Exception {
    Path plugin = Unpacked.HOME.resolve("plugins/mask-columns-1.0.0.jar");
    Workspace elsewhere =
        Unpacked.copyOf(project.path(""), "elsewhere")
            .env("TZ", "Pacific/Auckland")
            .env("JAVA_OPTS", Unpacked.QUICK + " -Duser.language=tr");
    Files.copy(component.path(COMPONENT_JAR), plugin);
    try {
      assertThat(Unpacked.millrace(elsewhere, "components").succeeds().out())
          .contains("MaskColumns");
      Unpacked.millrace(elsewhere, "build", ".", "--with", "postgresql").succeeds();
    } finally {
      Files.delete(plugin);
    }
    assertThat(elsewhere.path("dist/cards.jar"))
        .hasSameBinaryContentAs(project.path("target/jobs/cards.jar"));
  }

  @Test
  @Order(5)
  void invalidJobsFailTheBuildOnceAllAreChecked() throws Exception {
    project.write("jobs/a.job.yaml", "components:\n  say: {type: Warn, mesage: hello}\n");
    project.write("jobs/cards.job.yaml", JOB.replace("[card]", "[cart]"));
    Result failed = Unpacked.maven(project, "package");
    failed
        .exits(1)
        .says(
            "[ERROR] jobs/a.job.yaml:2:21: ",
            "[ERROR] jobs/cards.job.yaml:10:54: there is no column 'cart'");
  }
}
