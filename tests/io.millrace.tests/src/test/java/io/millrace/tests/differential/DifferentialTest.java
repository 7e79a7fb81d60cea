package io.millrace.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random jobs give the rows that DuckDB gives for the same SQL, in the same order.
 * docs/rejects-and-commits.md has the options of the long form.
 */
class DifferentialTest {
  private static final List<List<String>> OTHER_WAYS =
      List.of(
          List.of("--threads", "4"),
          List.of("--threads", "1", "--memory", "256k"),
          List.of("--threads", "3", "--memory", "1m"));

  private static int jobs;
  private static int jobsWithRows;
  private static int jobsThatSpilled;

  @AfterAll
  static void theJobsWereWorthComparing() {
    String counts =
        "%d jobs, %d with rows, %d spilled".formatted(jobs, jobsWithRows, jobsThatSpilled);
    if (jobs >= 10) {
      assertThat(Math.min(jobsWithRows, jobsThatSpilled)).as(counts).isGreaterThan(jobs / 3);
    }
    if (System.getProperty("millrace.differential.jobs") != null) {
      System.out.println(counts);
    }
  }

  static LongStream seeds() {
    long first = Long.getLong("millrace.differential.seed", 1);
    return LongStream.range(first, first + Long.getLong("millrace.differential.jobs", 12));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aRandomJobGivesTheRowsOfItsSql(long seed, @TempDir Path directory)
      throws IOException, SQLException {
    Path spills = Files.createDirectory(directory.resolve("spills"));
    Workspace workspace = new Workspace(directory).env("TMPDIR", spills.toString());
    RandomJob job = new RandomJob(workspace, seed);
    String description = "seed " + seed + "\n" + job.yaml() + String.join(";\n", job.statements());

    Result first = workspace.run(job.yaml(), "--threads", "1");
    assertThat(first.exit()).as("%s%n%s", description, first.err()).isZero();

    assertThat(differencesFromDuckDb(job, workspace.path("out.csv")))
        .as("%s", description)
        .isEmpty();
    String expected = workspace.read("out.csv");
    // A spill file has no name once it is open, but creating it dates the folder.
    Files.setLastModifiedTime(spills, FileTime.fromMillis(0));
    for (List<String> options : OTHER_WAYS) {
      workspace.run(job.yaml(), options.toArray(new String[0])).succeeds();
      assertThat(workspace.read("out.csv").equals(expected))
          .as("the same file with %s, %s", options, description)
          .isTrue();
    }
    jobs++;
    jobsWithRows += expected.lines().skip(1).findAny().isPresent() ? 1 : 0;
    jobsThatSpilled += Files.getLastModifiedTime(spills).toMillis() > 0 ? 1 : 0;
  }

  /** Returns the first few values that differ. */
  private static List<String> differencesFromDuckDb(RandomJob job, Path output)
      throws SQLException {
    Relation result = job.result();
    List<String> differences = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement();
        Statement reader = duckDb.createStatement()) {
      sql.execute("SET autoinstall_known_extensions = false");
      for (String statement : job.statements()) {
        sql.execute(statement);
      }
      String columns =
          RandomJob.join(
              result.fields(), field -> field.name() + ": '" + field.type().readAs() + "'");
      try (ResultSet expected =
              sql.executeQuery(
                  "SELECT " + result.names() + " FROM " + result.table() + " ORDER BY ord");
          ResultSet actual = reader.executeQuery(RandomJob.readCsv(output, columns))) {
        for (int row = 1; differences.size() < 10; row++) {
          boolean more = expected.next();
          if (actual.next() != more) {
            differences.add("row " + row + " is " + (more ? "missing" : "one too many"));
            break;
          }
          if (!more) {
            break;
          }
          for (Field field : result.fields()) {
            String wanted = expected.getString(field.name());
            String got = actual.getString(field.name());
            if (!same(field.type(), wanted, got)) {
              differences.add("row %d has %s %s, not %s".formatted(row, field.name(), got, wanted));
            }
          }
        }
      }
    }
    return differences;
  }

  private static boolean same(Field.Type type, String expected, String actual) {
    if (expected == null || actual == null) {
      return expected == null && actual == null;
    }
    return switch (type) {
      case ROUNDED -> {
        double wanted = Double.parseDouble(expected);
        yield Math.abs(wanted - Double.parseDouble(actual)) <= 1e-6 * Math.max(1, Math.abs(wanted));
      }
      case FLOAT, DOUBLE -> Double.parseDouble(expected) == Double.parseDouble(actual);
      case TOTAL -> new BigDecimal(expected).compareTo(new BigDecimal(actual)) == 0;
      default -> expected.equals(actual);
    };
  }
}
