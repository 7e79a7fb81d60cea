package io.millrace.cli;

import io.millrace.runtime.Host;
import io.millrace.runtime.JobRunner;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

@Command(
    name = "preview",
    description =
        "Print the first rows of a link as JSON Lines. Writes to no output and runs no action.",
    footer = "%nIt also takes the options of run, such as --set and --context.")
final class PreviewCommand implements Callable<Integer> {
  private final Host host;
  private final List<String> commandLine;

  @Parameters(index = "0", paramLabel = "JOB", description = "The job file.")
  String job = "";

  @Parameters(index = "1", paramLabel = "LINK", description = "ID or ID.OUTPUT.")
  String link = "";

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most rows. Default: ${DEFAULT-VALUE}.")
  long limit = 20;

  @Unmatched List<String> runOptions = new ArrayList<>();

  PreviewCommand(Host host, List<String> commandLine) {
    this.host = host;
    this.commandLine = commandLine;
  }

  @Override
  public Integer call() {
    if (limit < 1) {
      throw new UsageException("--limit needs a number of at least 1");
    }
    List<String> words = new ArrayList<>(List.of(job));
    words.addAll(runOptions);
    RunOptions options = RunOptions.parse(words);
    return RunCommand.withJob(
        options,
        commandLine,
        host,
        (loaded, project) -> JobRunner.preview(loaded, options, host, project, link, limit));
  }
}
