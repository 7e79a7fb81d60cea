package io.millrace.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.runtime.state.Tally;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a command did.
 *
 * @param report what {@code --report} wrote; empty for a command other than {@code run}
 */
public record Result(int exit, String out, String err, Map<?, ?> report) {
  /** Asserts the exit status, and that no stack trace or unexplained exception reached the user. */
  public Result exits(int expected) {
    assertThat(exit).as("exit status, after:%n%s", err).isEqualTo(expected);
    assertThat(err).doesNotContain("\n\tat ").doesNotContain("--debug shows where");
    return this;
  }

  public Result succeeds() {
    return exits(0);
  }

  /** Asserts that standard error holds each of the texts. */
  public Result says(String... texts) {
    assertThat(err).contains(texts);
    return this;
  }

  public long counter(String component, String name) {
    return ((Number) requireNonNull(fields(component).get(name), name)).longValue();
  }

  /** {@code NB_LINE}. */
  public long rows(String component) {
    return counter(component, Tally.ROWS);
  }

  /** {@code NB_LINE_REJECTED}. */
  public long rejected(String component) {
    return counter(component, Tally.REJECTED);
  }

  public @Nullable String errorMessage(String component) {
    return (String) fields(component).get(Tally.ERROR_MESSAGE);
  }

  /** The rejected rows that no link took, as saved. */
  public List<Map<String, @Nullable Object>> rejects(String component) {
    try {
      return fields(component).get("rejectsFile") instanceof String file
          ? jsonLines(Files.readString(Path.of(file)))
          : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The rows that a LogRow with {@code format: json} printed. */
  public List<Map<String, @Nullable Object>> printedRows() {
    return jsonLines(out);
  }

  @SuppressWarnings("unchecked") // Each line is an object.
  private static List<Map<String, @Nullable Object>> jsonLines(String text) {
    return text.lines()
        .map(line -> (Map<String, @Nullable Object>) requireNonNull(Json.parse(line)))
        .toList();
  }

  private Map<?, ?> fields(String component) {
    Map<?, ?> components = (Map<?, ?>) requireNonNull(report.get("components"), err);
    return (Map<?, ?>) requireNonNull(components.get(component), component);
  }
}
