package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.compiler.export.Installation;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.sqoop.Call;
import io.millrace.migrate.sqoop.Flag;
import io.millrace.migrate.sqoop.OptionsFile;
import io.millrace.migrate.sqoop.SavedJob;
import io.millrace.migrate.sqoop.Tool;
import io.millrace.runtime.ClassPath;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import io.millrace.support.hadoop.Cluster;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code millrace sqoop}, whose flags are read by Sqoop's rules and not by the option library's.
 */
final class SqoopCommand {
  private final List<String> commandLine;
  private final Host host;
  private final List<String> notes = new ArrayList<>();

  private SqoopCommand(List<String> commandLine, Host host) {
    this.commandLine = commandLine;
    this.host = host;
  }

  static int execute(List<String> commandLine, Host host) throws IOException {
    try {
      return new SqoopCommand(commandLine, host).execute();
    } catch (Untranslatable e) {
      throw new UsageException(requireNonNull(e.getMessage()));
    }
  }

  private int execute() throws IOException {
    List<String> words =
        OptionsFile.expand(commandLine.subList(1, commandLine.size()), host.workingDirectory());
    List<String> others = words.stream().filter(word -> !word.matches("--help|-h")).toList();
    if (others.isEmpty() || others.get(0).equals("help") || words.contains("--help")) {
      int tool = !others.isEmpty() && others.get(0).equals("help") ? 1 : 0;
      Terminal.print(host, others.size() > tool ? help(Tool.named(others.get(tool))) : help());
      return words.isEmpty() ? Status.INVALID.exitCode() : 0;
    }
    Call call = Call.parse(words, notes::add);
    if (call.tool() == Tool.JOB) {
      return job(call);
    }
    return relaunches(call) ? 0 : run(call).exit();
  }

  private static String help() {
    StringBuilder text =
        new StringBuilder(
            "Usage: millrace sqoop TOOL [FLAGS]\n\nRun a Sqoop command as a job.\n\n");
    for (Tool tool : Tool.values()) {
      text.append("  %-20s%s%n".formatted(tool, tool.help()));
    }
    return text + "\nmillrace sqoop help TOOL lists a tool's flags.";
  }

  private static String help(Tool tool) {
    StringBuilder text =
        new StringBuilder(
            "Usage: millrace sqoop %s [-D NAME=VALUE] [--options-file FILE] [FLAGS]%n%n%s%n%n"
                .formatted(tool, tool.help()));
    for (Flag flag : Flag.of(tool)) {
      text.append("  %-37s%s%n".formatted(flag + " " + flag.argument(), flag.help()));
    }
    return text.toString();
  }

  /** Starts again with the libraries that the call needs, before anything is asked or printed. */
  private boolean relaunches(Call call) {
    ClassLoader loader = Main.class.getClassLoader();
    Installation installation = new Installation(loader);
    List<String> libraries = new ArrayList<>();
    boolean transfers = call.tool().transfers() && !call.has(Flag.EMIT);
    if (transfers || call.has(Flag.PASSWORD_FILE) || call.has(Flag.PASSWORD_ALIAS)) {
      libraries.add(Cluster.LIBRARY);
    }
    if (transfers && call.has(Flag.HBASE_TABLE)) {
      libraries.add("hbase");
    }
    if (transfers && call.has(Flag.HIVE_IMPORT)) {
      libraries.add("spark");
    }
    List<Path> jars = installation.jarsOffTheClassPath(libraries);
    jars.addAll(ClassPath.missing(call.list(Flag.LIBJARS), host, loader));
    jars.removeAll(installation.classPath());
    if (!jars.isEmpty()) {
      ClassPath.relaunch(Main.class, jars, commandLine);
    }
    return !jars.isEmpty();
  }

  private SqoopRun.Outcome run(Call call) throws IOException {
    notes.forEach(this::note);
    try (SqoopRun run = new SqoopRun(call, host, commandLine.contains("--debug"))) {
      return run.run();
    }
  }

  private void note(String text) {
    host.err().println("note: " + text);
  }

  private int job(Call call) throws IOException {
    if (call.flags().size() != 1) {
      throw new UsageException(
          "sqoop job takes one of --create, --exec, --show, --delete and --list");
    }
    Flag action = call.flags().keySet().iterator().next();
    String home = host.environment().getOrDefault("HOME", System.getProperty("user.home"));
    Path folder =
        host.path(host.environment().getOrDefault("SQOOP_JOBS", home + "/.millrace/sqoop"));
    if (action == Flag.LIST) {
      Terminal.print(
          host, "Available jobs:\n" + String.join("\n", SavedJob.names(folder)).indent(2));
      return 0;
    }
    SavedJob job = new SavedJob(folder, call.require(action));
    switch (action) {
      case CREATE ->
          job.create(
              over(Call.parse(call.rest(), this::note), call.properties(), Map.of()), this::note);
      case DELETE -> job.delete();
      case SHOW -> show(call.require(action), job.read());
      default -> {
        return exec(job, call);
      }
    }
    return 0;
  }

  private void show(String name, Call saved) {
    StringBuilder text =
        new StringBuilder("Job: " + name + "\nTool: " + saved.tool() + "\nOptions:\n");
    saved.words().stream().skip(1).forEach(word -> text.append("  ").append(word).append('\n'));
    if (saved.has(Flag.LAST_VALUE)) {
      text.append("incremental.last.value = ").append(saved.get(Flag.LAST_VALUE));
    }
    Terminal.print(host, text.toString());
  }

  private static Call over(Call call, Map<String, String> properties, Map<Flag, String> flags) {
    Map<String, String> allProperties = new LinkedHashMap<>(call.properties());
    allProperties.putAll(properties);
    Map<Flag, String> allFlags = new LinkedHashMap<>(call.flags());
    allFlags.putAll(flags);
    return new Call(call.tool(), allFlags, allProperties, call.rest());
  }

  private int exec(SavedJob job, Call call) throws IOException {
    List<String> words = new ArrayList<>(call.rest());
    words.add(0, job.read().tool().toString());
    Call changes = over(Call.parse(words, notes::add), call.properties(), Map.of());
    if (relaunches(over(job.read(), changes.properties(), changes.flags()))) {
      return 0;
    }
    try (Closeable ignored = job.lock()) {
      Call saved = job.read();
      SqoopRun.Outcome outcome = run(over(saved, changes.properties(), changes.flags()));
      if (outcome.lastValue() != null) {
        job.write(saved.with(Flag.LAST_VALUE, outcome.lastValue()));
      }
      return outcome.exit();
    }
  }
}
