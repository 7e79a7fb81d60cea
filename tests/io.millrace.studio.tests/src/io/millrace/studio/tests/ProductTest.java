package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.pause;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.compiler.JobCompiler;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.check.Checker;
import io.millrace.model.project.Project;
import io.millrace.studio.Installation;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProductTest {
  private static final String JOB =
      """
      job: hello
      components:
        words: {type: FixedFlowInput, schema: {word: string}, rows: [[millrace]]}
        file: {type: FileOutputDelimited, from: words, path: '${project}/words.csv'}
      """;

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void productRecoversFromACrashRunsAJobAndLogsNothing() throws IOException {
    Path job = bench.write("hello.job.yaml", JOB);
    Path state = bench.root().resolve(".studio");
    Product crashing = new Product(job, state);
    try {
      press("Tab", "F2");
      type("greetings\n");
      await("the unsaved edit to be kept", () -> holds(state, "from: greetings"));
    } finally {
      crashing.close();
    }
    assertThat(job).hasContent(JOB);

    try (Product again = new Product(job, state)) {
      press("F6");
      await("the run", () -> holds(bench.root().resolve(".millrace"), "succeeded"));
      pause(500);
      assertThat(again.exit()).isZero();
    }

    assertThat(job)
        .hasContent(JOB.replace("words:", "greetings:").replace("from: words", "from: greetings"));
    assertThat(bench.read("words.csv")).isEqualTo("word\nmillrace\n");
    assertThat(Product.log(state)).isEmpty();
  }

  @Test
  void everyComponentOfTheCommandLineIsInstalled() throws Exception {
    List<?> listed = (List<?>) Json.parse(bench.millrace("components", "--json"));

    assertThat(Installation.catalogue().failures()).isEmpty();
    assertThat(Installation.catalogue().all().stream().map(ComponentType::name))
        .as("each bundle needs a line in features/io.millrace.components.feature")
        .containsExactlyInAnyOrderElementsOf(
            listed.stream().map(type -> (String) ((Map<?, ?>) type).get("type")).toList());
  }

  /** A component's plan must do without its client library, which the studio lacks. */
  @Test
  void everyExampleChecksWithoutProblems() throws IOException {
    try (Stream<Path> examples = Files.list(Installation.home().resolve("examples"))) {
      assertThat(examples.filter(example -> Files.exists(example.resolve(Project.FILE))))
          .isNotEmpty()
          .allSatisfy(
              example ->
                  assertThat(
                          new Checker(Installation.catalogue())
                              .checkProject(Project.around(example)))
                      .isEmpty());
    }
  }

  @Test
  void everyExampleOfTheReferenceCompiles() throws IOException {
    JobCompiler compiler = Installation.compiler();
    assertThat(Project.around(Bench.source().resolve("docs/components/examples")).jobs())
        .isNotEmpty()
        .allSatisfy(
            job ->
                assertThat(
                        compiler
                            .compile(
                                new Checker(Installation.catalogue())
                                    .check(job, Files.readString(job)))
                            .problems())
                    .isEmpty());
  }

  @Test
  void updateSiteOffersTheStudioAndItsComponents() {
    assertThat(Bench.source().resolve("releng/product/target/repository/features"))
        .isDirectoryContaining("glob:**/io.millrace.studio.feature_*.jar")
        .isDirectoryContaining("glob:**/io.millrace.components.feature_*.jar");
  }

  private static boolean holds(Path folder, String text) {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        boolean staged = file.getFileName().toString().startsWith(".");
        if (!staged && Files.readString(file, ISO_8859_1).contains(text)) {
          return true;
        }
      }
      return false;
    } catch (IOException | UncheckedIOException stillBeingWritten) {
      return false;
    }
  }
}
