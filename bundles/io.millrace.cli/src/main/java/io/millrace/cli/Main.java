package io.millrace.cli;

import io.millrace.runtime.Host;
import io.millrace.runtime.JsonLog;
import io.millrace.runtime.LibraryLogs;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.state.Failures;
import java.util.List;

/** The {@code millrace} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    LibraryLogs.configure(List.of(arguments));
    System.exit(execute(List.of(arguments), Host.ofProcess()));
  }

  /** Carries a command line out, and returns its exit status. */
  public static int execute(List<String> arguments, Host given) {
    Host host = arguments.contains(JsonLog.OPTION) ? JsonLog.around(given) : given;
    try {
      if (!arguments.isEmpty() && arguments.get(0).equals("sqoop")) {
        return SqoopCommand.execute(arguments, host);
      }
      // A cached job must not wait for the library that the other commands are read with.
      return !arguments.isEmpty() && arguments.get(0).equals("run")
          ? RunCommand.execute(arguments, host)
          : Commands.execute(arguments, host);
    } catch (Exception | OutOfMemoryError | LinkageError e) {
      host.err().println("error: " + Failures.describe(e));
      if (arguments.contains("--debug")) {
        host.err().println(Failures.stackTrace(e));
      }
      return (e instanceof UsageException ? Status.INVALID : Status.FAILED).exitCode();
    }
  }
}
