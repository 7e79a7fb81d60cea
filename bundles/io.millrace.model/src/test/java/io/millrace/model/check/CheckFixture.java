package io.millrace.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Fakes;
import io.millrace.model.Problem;
import io.millrace.model.plan.Plan;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;

/** Checks jobs in a temporary project. */
abstract class CheckFixture {
  /** Two lines that most jobs start with. */
  static final String ORDERS =
      """
      components:
        orders: {type: Rows, schema: {id: int key, amount: decimal(10,2), note: string}}
      """;

  @TempDir Path root;

  final Checker checker = new Checker(Fakes.CATALOGUE);

  Path write(String name, String text) {
    try {
      Files.createDirectories(root.resolve(name).getParent());
      return Files.writeString(root.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  CheckedJob check(String job) {
    return checker.check(root.resolve("test.job.yaml"), job);
  }

  /** Checks {@link #ORDERS} with further components, which start on line 3. */
  CheckedJob checkWith(String components) {
    return check(ORDERS + components.indent(2));
  }

  Plan plan(CheckedJob checked) {
    assertThat(checked.problems()).isEmpty();
    return checked.plan();
  }

  /** The messages, with paths relative to the project and without the job file's. */
  String messages(List<Problem> problems) {
    return problems.stream()
        .map(problem -> problem.toString().replace(root + File.separator, "") + "\n")
        .collect(Collectors.joining())
        .replace("test.job.yaml:", "");
  }

  void assertProblems(CheckedJob checked, String expected) {
    assertThat(messages(checked.problems())).isEqualTo(expected.stripTrailing() + "\n");
    assertThat(checked.plan()).isNull();
  }
}
