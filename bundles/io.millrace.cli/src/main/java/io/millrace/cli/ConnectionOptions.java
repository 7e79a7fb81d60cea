package io.millrace.cli;

import io.millrace.api.ConnectionType;
import io.millrace.api.JobException;
import io.millrace.model.check.CheckedConnection;
import io.millrace.model.check.Checker;
import io.millrace.model.plan.Plan;
import io.millrace.model.project.Project;
import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give a project's connection its values, and the use of it outside a job. */
final class ConnectionOptions {
  /** Something to find out over a connection. */
  interface Inquiry<T> {
    T ask(ConnectionType<Record> type, Record connection) throws Exception;
  }

  @Option(
      names = "--project",
      paramLabel = "DIR",
      description = "The project. Default: the one around this folder.")
  String project = ".";

  @Option(names = "--context", paramLabel = "NAME", description = "Use a named context set.")
  @Nullable String context;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Give a context parameter a value.")
  List<String> assignments = new ArrayList<>();

  /** Asks over {@code connections/NAME.yaml}. A failure's message shows no secret. */
  @SuppressWarnings("unchecked") // The checker chose the component by the record's class.
  <T> T ask(String name, Host host, Inquiry<T> inquiry) {
    CheckedConnection checked;
    try {
      checked =
          new Checker(new Toolchain(host).catalogue())
              .checkConnection(Project.around(host.path(project)), name);
    } catch (JobException e) {
      throw new UsageException(e.getMessage());
    }
    Run run =
        new Run(new Parameters(checked.plan()), runOptions(), host, checked.plan().projectRoot());
    run.scope().start();
    checked.plan().secrets().forEach(secret -> run.secrets().add(secret.value().reveal()));
    try {
      ConnectionType<Record> type = (ConnectionType<Record>) checked.type().component();
      Record connection = checked.settings().bind(run.scope());
      MoreLibraries.require(type.libraries(connection));
      return inquiry.ask(type, connection);
    } catch (MoreLibraries more) {
      throw more;
    } catch (Exception e) {
      throw new JobException(run.secrets().mask(name + ": " + Failures.describe(e)));
    }
  }

  private RunOptions runOptions() {
    List<String> words = new ArrayList<>();
    assignments.forEach(assignment -> words.add("--set=" + assignment));
    if (context != null) {
      words.add("--context=" + context);
    }
    return RunOptions.parse(words);
  }

  /** A job of nothing but the context that a connection's macros read. */
  private static final class Parameters extends Job {
    Parameters(Plan plan) {
      super(plan.name());
      for (var parameter : plan.parameters()) {
        if (parameter.secret()) {
          secret(parameter.name(), parameter.defaultValue());
        } else {
          parameter(parameter.name(), parameter.type(), parameter.defaultValue());
        }
      }
      plan.contexts().forEach((set, values) -> contextSet(set).putAll(values));
    }
  }
}
