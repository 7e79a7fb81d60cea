package io.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.compiler.Compilation;
import io.millrace.compiler.JobCompiler;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.flow.WantedLibraries;
import io.millrace.runtime.job.Job;
import io.millrace.testkit.Workspace;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WantedLibrariesTest {
  @TempDir static Path folder;
  private static Job job;

  @BeforeAll
  static void compile() {
    Workspace workspace = new Workspace(folder);
    workspace.write("millrace.yaml", "context: {}\n");
    workspace.write(
        "child.job.yaml",
        """
        job: child
        context: {target: out}
        components:
          read: {type: FileInputDelimited, path: in.csv}
          write: {type: FileOutputDelimited, from: read, path: '${target}/${java:1 + 1}.csv'}
        """);
    Path parent =
        workspace.write(
            "parent.job.yaml",
            """
            job: parent
            context: {target: out, remark: ''}
            components:
              call: {type: RunJob, job: child}
              read: {type: FileInputFullRow, after: call, path: '${env:SOURCE}/${call.CHILD_RETURN_CODE}'}
              show: {type: LogRow, from: read}
            """);
    job = compiled(parent);
  }

  private static Job compiled(Path file) {
    ClassLoader loader = WantedLibrariesTest.class.getClassLoader();
    Compilation compilation = new JobCompiler(Catalogue.of(loader), loader).compile(file);
    assertThat(compilation.problems()).isEmpty();
    return compilation.job().load(loader);
  }

  private static Set<String> libraries(Map<String, String> environment, String... options) {
    return libraries(job, environment, options);
  }

  private static Set<String> libraries(
      Job job, Map<String, String> environment, String... options) {
    Host host =
        new Host(folder, environment, OutputStream.nullOutputStream(), System.err, false, false);
    return WantedLibraries.of(job, RunOptions.parse(List.of(options)), host, folder);
  }

  @Test
  void aValueThatReachesAPathAsksForItsLibrary() {
    assertThat(libraries(Map.of("SOURCE", "hdfs:///in"))).containsExactly("hadoop");
    assertThat(libraries(Map.of(), "--set", "target=hdfs:///out")).containsExactly("hadoop");
  }

  @Test
  void aChildIsPlannedOnceForTheSameValuesHoweverManyPathsLeadToIt() {
    Workspace workspace = new Workspace(folder);
    int depth = 30;
    for (int level = 0; level < depth; level++) {
      workspace.write(
          "level" + level + ".job.yaml",
          """
          context: {target: out}
          components:
            one: {type: RunJob, job: %1$s}
            other: {type: RunJob, job: %1$s%2$s}
          """
              .formatted(
                  level == depth - 1 ? "child" : "level" + (level + 1),
                  level == 0 ? ", context: {target: 'hdfs:///out'}" : ""));
    }
    Job chain = compiled(workspace.path("level0.job.yaml"));

    assertThat(libraries(chain, Map.of())).containsExactly("hadoop");
  }

  @Test
  void otherValuesAskForNothing() {
    assertThat(libraries(Map.of("SOURCE", "in"), "--set", "remark=hdfs:///in")).isEmpty();
    assertThat(libraries(Map.of(), "--set", "unknown=1")).isEmpty();
  }
}
