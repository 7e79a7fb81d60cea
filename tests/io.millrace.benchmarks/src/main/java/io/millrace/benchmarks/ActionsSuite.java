package io.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Each component that steers a job, 2,000 times in a Loop beside the empty loop; and those that
 * manage files, on 2,000 files beside the system's commands.
 */
final class ActionsSuite implements Suite {
  private static final String ONE_ROW =
      "type: FixedFlowInput, schema: {name: string, value: int}, rows: [[limit, 5]]";

  /** {@code components} start in the loop, and end in {@code step}. */
  private record Body(String workload, String components) {
    static Body of(String type, String settings) {
      return new Body(type, "step: {forEach: loop, type: %s, %s}".formatted(type, settings));
    }

    static Body onOneRow(String type, String settings) {
      return new Body(
          type,
          "one: {forEach: loop, %s}\nstep: {from: one, type: %s, %s}"
              .formatted(ONE_ROW, type, settings));
    }

    Body with(String workload, String more) {
      return new Body(workload, components + "\n" + more);
    }
  }

  private static final Body EMPTY = Body.of("Java", "code: ';'");

  private static final List<Body> BODIES =
      List.of(
          Body.of("Assert", "condition: globals.loop.value > 0"),
          Body.of("Chronometer", ""),
          Body.of("FileExists", "path: child.job.yaml"),
          Body.of("Foreach", "values: [north]"),
          Body.of("RunJob", "job: child"),
          Body.of("SetGlobalVar", "values: {next: {type: long, value: globals.loop.value + 1L}}"),
          Body.of("Sleep", "seconds: 0"),
          Body.of("System", "command: ['true']"),
          Body.of("TemporaryFile", ""),
          Body.of("Warn", "message: 'round ${loop.value}'").with("Warn", caught("LogCatcher")),
          Body.onOneRow("ContextLoad", ""),
          Body.onOneRow("FlowMeter", "statistics: true")
              .with("catchers", caught("FlowMeterCatcher") + "\n" + caught("StatCatcher")),
          Body.onOneRow("FlowToIterate", ""),
          Body.onOneRow("RowLoop", ""),
          EMPTY.with("Die", "stop: {type: Die, after: step, when: globals.loop.value < 0}"),
          EMPTY.with(
              "IterateToFlow",
              """
              all: {type: IterateToFlow, forEach: loop, schema: {n: long}, values: {n: globals.loop.value}}
              kept: {type: HashOutput, from: all}"""),
          EMPTY.with(
              "around",
              """
              first: {type: Prejob}
              library: {type: LibraryLoad, after: first, jars: [empty.jar]}
              last: {type: Postjob}"""));

  private static String caught(String type) {
    return "by%s: {type: %1$s}\nof%1$s: {type: HashOutput, from: by%1$s}".formatted(type);
  }

  @Override
  public void run(Bench bench) throws Exception {
    Files.writeString(bench.path("child.job.yaml"), "components: {step: {type: Java, code: ';'}}");
    new JarOutputStream(Files.newOutputStream(bench.path("empty.jar")), new Manifest()).close();
    for (Body body : BODIES) {
      if (bench.wants(body.workload)) {
        bench.compare(
            body.workload,
            loop(bench, body),
            new Contender("The empty loop", loop(bench, EMPTY).timed()));
      }
    }
    manageFiles(bench);
  }

  private static Contender loop(Bench bench, Body body) {
    return bench.millrace(
        """
        context: {limit: {type: int, default: 0}, rounds: {type: int, default: 0}}
        components:
          loop: {type: Loop, end: %d}
        %s  count: {type: Java, after: step, code: context.rounds++;}
          whole: {type: Assert, after: loop, condition: context.rounds == %1$d}
        """
            .formatted(bench.rows(2000), body.components.indent(2)),
        "");
  }

  private static void manageFiles(Bench bench) throws Exception {
    long count = bench.rows(2000);
    Path folder = Files.createDirectories(bench.path("managed"));
    for (long file = 0; file < count; file++) {
      Files.writeString(folder.resolve(file + ".txt"), (file + "\n").repeat(2000));
    }
    Work remove = bench.shell("rm -rf managed-copy");
    Contender copy =
        new Contender(
            "cp and sync", bench.shell("cp -r managed managed-copy && sync managed-copy/*"));
    if (bench.wants("FileCopy")) {
      bench.compare(
          "FileCopy",
          bench
              .millrace(
                  "components: {copy: {type: FileCopy, source: 'managed/*', destination: managed-copy}}",
                  "")
              .before(remove)
              .check(bench.shell("diff -r managed managed-copy")),
          copy.before(remove));
    }
    if (bench.wants("FileDelete")) {
      Work fill = bench.shell("rm -rf managed-copy && cp -r managed managed-copy");
      bench.compare(
          "FileDelete",
          bench
              .millrace(
                  "components: {tidy: {type: FileDelete, path: managed-copy, recursive: true}}", "")
              .before(fill)
              .check(bench.shell("test ! -e managed-copy")),
          new Contender("rm", remove).before(fill));
    }
    if (bench.wants("FileProperties")) {
      String job =
          """
          components:
            files: {type: FileProperties, path: managed, checksum: sha256}
            out: {type: FileOutputFullRow, from: files, column: checksum, path: millrace.txt}
          """;
      bench.compare(
          "FileProperties",
          bench
              .millrace(job, "")
              .check(
                  bench.shell(
                      "cut -c-64 peer.txt | sort >sums.txt && sort millrace.txt | cmp sums.txt")),
          new Contender("sha256sum", bench.shell("sha256sum managed/* >peer.txt")));
    }
  }
}
