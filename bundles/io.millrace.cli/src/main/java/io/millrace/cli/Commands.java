package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.millrace.runtime.ClassPath;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import io.millrace.support.text.Names;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Reads the command line of every command but {@code run}. */
@Command(
    name = "millrace",
    description = "Checks, runs and exports ETL jobs.",
    synopsisSubcommandLabel = "COMMAND",
    footer =
        "%nExit status: 0 succeeded, 1 failed, 2 wrong call or invalid job, 3 rows were rejected.")
final class Commands {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this text.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Print stack traces.")
  boolean debug;

  private Commands() {}

  static int execute(List<String> arguments, Host host) throws Exception {
    CommandLine commands = all(arguments, host);
    PrintWriter out = new PrintWriter(new OutputStreamWriter(host.out(), UTF_8), true);
    commands.setOut(out).setErr(new PrintWriter(new OutputStreamWriter(host.err(), UTF_8), true));
    try {
      CommandLine.ParseResult parsed = commands.parseArgs(arguments.toArray(new String[0]));
      if (CommandLine.printHelpIfRequested(parsed)) {
        out.flush();
        return 0;
      }
      List<CommandLine> chosen = parsed.asCommandLineList();
      CommandLine last = chosen.get(chosen.size() - 1);
      if (last.getCommand() instanceof Callable<?> command) {
        return (Integer) command.call();
      }
      last.usage(commands.getErr());
      return Status.INVALID.exitCode();
    } catch (MoreLibraries more) {
      return ClassPath.relaunch(Main.class, more.jars(), arguments);
    } catch (CommandLine.ParameterException e) {
      throw new UsageException(describe(e));
    }
  }

  private static CommandLine all(List<String> arguments, Host host) {
    CommandLine commands =
        new CommandLine(new Commands())
            .addSubcommand(listed("run", "Check, compile and run a job."))
            .addSubcommand(new CheckCommand(host))
            .addSubcommand(new PreviewCommand(host, arguments))
            .addSubcommand(new TestCommand(host))
            .addSubcommand(new GenerateCommand(host))
            .addSubcommand(new BuildCommand(host))
            .addSubcommand(new LineageCommand(host))
            .addSubcommand(new DocCommand(host))
            .addSubcommand(new DiffCommand(host))
            .addSubcommand(new ComponentsCommand(host))
            .addSubcommand(new SchemaCommand(host))
            .addSubcommand(ConnectionCommand.create(host))
            .addSubcommand(new HistoryCommand(host))
            .addSubcommand(ImportCommand.create(host))
            .addSubcommand(listed("sqoop", "Run a Sqoop command as a job."))
            .addSubcommand(new CompletionCommand(host))
            .addSubcommand(new InitCommand(host));
    commands.getCommandSpec().version("Millrace " + version());
    return commands.setExpandAtFiles(false).setUsageHelpWidth(100);
  }

  /** A command that is listed here and carried out elsewhere. */
  private static CommandLine listed(String name, String description) {
    CommandSpec command = CommandSpec.create().name(name);
    command.usageMessage().description(description);
    return new CommandLine(command);
  }

  static String version() {
    return requireNonNullElse(
        Commands.class.getPackage().getImplementationVersion(), "(not packaged)");
  }

  private static String describe(CommandLine.ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    if (mistake instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      if (word.startsWith("-")) {
        String name = word.split("=", -1)[0];
        return "unknown option '"
            + name
            + "'"
            + Names.hint(name, command.getCommandSpec().optionsMap().keySet());
      }
      if (!command.getSubcommands().isEmpty()) {
        return "unknown command '"
            + word
            + "'"
            + Names.hint(word, command.getSubcommands().keySet());
      }
    }
    return mistake.getMessage() + "; see " + command.getCommandSpec().qualifiedName() + " --help";
  }
}
