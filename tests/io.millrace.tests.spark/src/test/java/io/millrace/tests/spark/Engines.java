package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.text.Json;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs a job on both engines, and holds all that a user can see of the two runs against each other.
 */
final class Engines {
  private Engines() {}

  /** Returns the run on Spark. The job writes its files to {@code out}. */
  static Result agree(Workspace workspace, Function<String[], Result> run) throws IOException {
    Result local = run.apply(new String[] {"--now", "2026-12-01"});
    Map<String, Object> expected = seen(workspace, local);
    org.assertj.core.util.Files.delete(workspace.path("out").toFile());
    Result spark = run.apply(new String[] {"--now", "2026-12-01", "--engine", "spark"});
    assertThat(spark.exit()).as(spark.err()).isEqualTo(local.exit());
    Map<String, Object> actual = seen(workspace, spark);
    assertThat(actual.keySet()).isEqualTo(expected.keySet());
    expected.forEach(
        (what, value) ->
            assertThat(value.equals(actual.get(what)))
                .as(() -> "%s: %.300s, not %.300s".formatted(what, actual.get(what), value))
                .isTrue());
    return spark;
  }

  private static Map<String, Object> seen(Workspace workspace, Result result) throws IOException {
    Map<String, Object> seen = new TreeMap<>(Map.of("standard output", result.out()));
    Map<?, ?> report = (Map<?, ?>) Json.parse(workspace.read(".report.json"));
    ((Map<?, ?>) report.get("components"))
        .forEach(
            (id, fields) ->
                ((Map<?, ?>) fields)
                    .forEach(
                        (name, value) -> {
                          if (name.toString().startsWith("NB_") || name.equals("outputs")) {
                            seen.put(id + "." + name, value);
                          } else if (name.equals("rejectsFile") && value != null) {
                            seen.put("rejects of " + id, result.rejects(id.toString()));
                          }
                        }));
    if (Files.exists(workspace.path("out"))) {
      try (Stream<Path> files = Files.walk(workspace.path("out"))) {
        for (Path file : files.filter(file -> file.toString().endsWith(".csv")).toList()) {
          seen.put(file.toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
        }
      }
    }
    return seen;
  }
}
