package io.millrace.cli;

import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.plan.Plan;
import io.millrace.review.lineage.Lineage;
import io.millrace.review.lineage.LineageText;
import io.millrace.review.lineage.Mermaid;
import io.millrace.review.lineage.OpenLineage;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import io.millrace.support.text.Names;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "lineage", description = "Show where each column that a job writes comes from.")
final class LineageCommand implements Callable<Integer> {
  private static final List<String> FORMATS = List.of("text", "mermaid", "openlineage");

  private final Host host;

  @Parameters(paramLabel = "JOB", description = "The job file.")
  String job = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), mermaid or openlineage.")
  String format = "text";

  @Option(
      names = "--context",
      paramLabel = "NAME",
      description = "Name files and tables by this context set.")
  @Nullable String contextSet;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "The job's namespace in OpenLineage. Default: ${DEFAULT-VALUE}.")
  String namespace = "millrace";

  LineageCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    String chosen = Names.fold(format);
    if (!FORMATS.contains(chosen)) {
      throw new UsageException("there is no format '" + format + "'" + Names.hint(format, FORMATS));
    }
    Toolchain toolchain = new Toolchain(host);
    CheckedJob checked = new Checker(toolchain.catalogue()).check(Toolchain.jobFile(job, host));
    Plan plan = checked.plan();
    if (plan == null) {
      toolchain.report(checked.problems());
      return Status.INVALID.exitCode();
    }
    Map<String, String> context = contextSet == null ? Map.of() : plan.contexts().get(contextSet);
    if (context == null) {
      throw new UsageException(
          "job "
              + plan.name()
              + " has no context set '"
              + contextSet
              + "'"
              + Names.hint(String.valueOf(contextSet), plan.contexts().keySet()));
    }
    Lineage lineage = Lineage.of(checked, context);
    Terminal.print(
        host,
        switch (chosen) {
          case "mermaid" -> Mermaid.of(lineage);
          case "openlineage" -> OpenLineage.of(lineage, namespace, Instant.now());
          default -> LineageText.of(lineage);
        });
    return 0;
  }
}
