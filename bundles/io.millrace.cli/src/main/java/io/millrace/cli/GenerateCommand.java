package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.compiler.Compilation;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "generate", description = "Print a job's Java source.")
final class GenerateCommand implements Callable<Integer> {
  private final Host host;

  @Parameters(paramLabel = "JOB", description = "The job file.")
  String job = "";

  GenerateCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    Toolchain toolchain = new Toolchain(host);
    Compilation compilation = toolchain.compiler().compile(Toolchain.jobFile(job, host));
    if (!compilation.problems().isEmpty()) {
      toolchain.report(compilation.problems());
      return Status.INVALID.exitCode();
    }
    Terminal.print(host, requireNonNull(compilation.source()));
    return 0;
  }
}
