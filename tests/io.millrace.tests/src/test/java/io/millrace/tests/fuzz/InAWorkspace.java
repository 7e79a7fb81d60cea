package io.millrace.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Properties that run the command on generated input, which a seed determines. */
abstract class InAWorkspace {
  protected Workspace workspace;

  @BeforeProperty
  void makeFolder() throws IOException {
    workspace = new Workspace(Files.createTempDirectory("millrace-fuzz"));
  }

  @AfterProperty
  void deleteFolder() {
    org.assertj.core.util.Files.delete(workspace.path("").toFile());
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  static String textOf(Random random, int longest, List<String> pieces) {
    return Stream.generate(() -> pick(random, pieces))
        .limit(random.nextInt(longest + 1))
        .collect(Collectors.joining());
  }

  /** Whatever the status, a user saw a message and no exception. */
  static void requireNoCrash(Result result, Object input) {
    assertThat(result.err())
        .as("%s", input)
        .doesNotContain("\n\tat ", "--debug shows where", "java.lang.Null", "OutOfBounds");
    assertThat(result.exit() == 0 || !result.err().isBlank()).as("%s", input).isTrue();
  }
}
