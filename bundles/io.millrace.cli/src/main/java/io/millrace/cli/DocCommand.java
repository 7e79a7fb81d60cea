package io.millrace.cli;

import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.review.doc.Site;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "doc",
    description = "Write an HTML page for each job, with its picture, and an index.")
final class DocCommand implements Callable<Integer> {
  private final Host host;

  @Parameters(
      paramLabel = "JOB|PROJECT",
      description = "Job files or folders. Default: this folder.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where the pages go. Default: ${DEFAULT-VALUE}.")
  String output = "target/doc";

  DocCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    Toolchain toolchain = new Toolchain(host);
    Checker checker = new Checker(toolchain.catalogue());
    List<CheckedJob> jobs =
        toolchain.jobFiles(targets.isEmpty() ? List.of(".") : targets).parallelStream()
            .map(checker::check)
            .toList();
    List<CheckedJob> valid = jobs.stream().filter(job -> job.plan() != null).toList();
    if (!valid.isEmpty()) {
      Site.write(valid, host.path(output));
      host.err()
          .println(
              "described "
                  + valid.size()
                  + (valid.size() == 1 ? " job" : " jobs")
                  + " in "
                  + host.show(host.path(output).resolve("index.html")));
    }
    if (valid.size() < jobs.size()) {
      toolchain.report(jobs.stream().flatMap(job -> job.problems().stream()).toList());
      return Status.INVALID.exitCode();
    }
    return 0;
  }
}
