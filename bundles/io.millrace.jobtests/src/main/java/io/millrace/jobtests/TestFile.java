package io.millrace.jobtests;

import static java.util.Objects.requireNonNullElse;

import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.project.FormatVersion;
import io.millrace.model.project.Project;
import io.millrace.model.project.SchemaReader;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import io.millrace.runtime.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test file as far as it could be read. */
record TestFile(YamlFile yaml, Path job, List<JobTest> tests) {
  static final String TESTS = "tests";
  static final String EXPECT = "expect";
  static final String ROWS = "rows";
  static final String COLUMNS = "columns";
  static final String COUNTERS = "counters";
  static final String STATUS = "status";

  private static final List<String> TEST_KEYS =
      List.of("set", "context", "now", "given", "real", EXPECT, STATUS, "error");
  private static final List<String> GIVEN_KEYS =
      List.of(COLUMNS, ROWS, "schema", "file", "values", "fails");
  private static final List<String> EXPECTED_KEYS = List.of(COLUMNS, ROWS, "anyOrder", COUNTERS);

  Path path() {
    return yaml.source().file();
  }

  static TestFile read(Path file, Problems problems) {
    YamlFile yaml = YamlFile.read(file);
    Problem newer = FormatVersion.refusal(yaml);
    problems.addAll(newer == null ? yaml.problems() : List.of(newer));
    if (newer != null || !yaml.complete()) {
      return new TestFile(yaml, file, List.of());
    }
    String what = "a test file";
    Keys keys =
        Expect.keys(
            FormatVersion.content(yaml.root(), what, problems),
            List.of("job", TESTS),
            what,
            problems);
    List<JobTest> tests = new ArrayList<>();
    for (Pair test : Expect.pairs(keys.get(TESTS), "'tests'", problems)) {
      tests.add(test(test, problems));
    }
    if (tests.isEmpty()) {
      problems.add(Position.startOf(file), "there is no test; put each under 'tests', by its name");
    }
    return new TestFile(
        yaml, job(file, Expect.scalar(keys.get("job"), "'job'", problems), problems), tests);
  }

  private static Path job(Path file, @Nullable Scalar stated, Problems problems) {
    String own = String.valueOf(file.getFileName());
    String name =
        stated == null ? own.substring(0, own.length() - JobTests.ENDING.length()) : stated.text();
    String fileName = name.endsWith(Project.JOB_ENDING) ? name : name + Project.JOB_ENDING;
    Path job = file.resolveSibling(fileName).normalize();
    if (!Files.isRegularFile(job)) {
      problems.add(
          stated == null ? Position.startOf(file) : stated.position(),
          "there is no job file " + fileName + "; set 'job' to its path from this file's folder");
    }
    return job;
  }

  private static JobTest test(Pair test, Problems problems) {
    Keys keys = keys(test.value(), TEST_KEYS, "a test", problems);
    List<String> options = new ArrayList<>();
    for (Pair value : Expect.pairs(keys.get("set"), "'set'", problems)) {
      String text = Expect.text(value.value(), "'" + value.name() + "'", problems);
      options.add("--set=" + value.name() + "=" + requireNonNullElse(text, ""));
    }
    for (String option : List.of("context", "now")) {
      String text = Expect.text(keys.get(option), "'" + option + "'", problems);
      if (text != null) {
        options.add("--" + option + "=" + text);
      }
    }
    return new JobTest(
        test.key(),
        options,
        Expect.pairs(keys.get("given"), "'given'", problems).stream()
            .map(pair -> given(pair, problems))
            .toList(),
        Expect.scalars(keys.get("real"), "a component of 'real'", problems),
        Expect.pairs(keys.get(EXPECT), "'expect'", problems).stream()
            .map(pair -> expected(pair, problems))
            .toList(),
        status(Expect.scalar(keys.get(STATUS), "'status'", problems), problems),
        Expect.scalar(keys.get("error"), "'error'", problems));
  }

  private static @Nullable Status status(@Nullable Scalar stated, Problems problems) {
    if (stated == null) {
      return null;
    }
    for (Status status : List.of(Status.SUCCEEDED, Status.REJECTS, Status.FAILED)) {
      if (status.toString().equalsIgnoreCase(stated.text())) {
        return status;
      }
    }
    problems.add(stated.position(), "'status' must be succeeded, rejects or failed");
    return null;
  }

  private static JobTest.Given given(Pair pair, Problems problems) {
    Keys keys = keys(pair.value(), GIVEN_KEYS, "what is given", problems);
    Node schema = keys.get("schema");
    Scalar file = Expect.scalar(keys.get("file"), "'file'", problems);
    if (file != null && keys.pairs().size() > 1) {
      problems.add(file.position(), "with 'file' the component itself runs, so give no other key");
    }
    return new JobTest.Given(
        pair.key(),
        table(pair, keys, problems),
        schema == null
            ? null
            : new SchemaReader(problems).read(Expect.pairs(schema, "'schema'", problems), schema),
        file,
        List.copyOf(Expect.pairs(keys.get("values"), "'values'", problems)),
        Expect.text(keys.get("fails"), "'fails'", problems));
  }

  private static JobTest.Expected expected(Pair pair, Problems problems) {
    Keys keys = keys(pair.value(), EXPECTED_KEYS, "what is expected", problems);
    return new JobTest.Expected(
        pair.key(),
        table(pair, keys, problems),
        Expect.flag(keys.get("anyOrder"), false, "'anyOrder'", problems),
        List.copyOf(Expect.pairs(keys.get(COUNTERS), "'counters'", problems)));
  }

  private static Table table(Pair owner, Keys keys, Problems problems) {
    Node rows = keys.get(ROWS);
    return new Table(
        owner.key().position(),
        Expect.scalars(keys.get(COLUMNS), "a column", problems),
        rows == null || rows.isNull() ? null : rows);
  }

  private static Keys keys(Node node, List<String> valid, String what, Problems problems) {
    return Expect.keys(Expect.pairs(node, what, problems), valid, what, problems);
  }
}
