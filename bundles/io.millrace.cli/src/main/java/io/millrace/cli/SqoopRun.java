package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.api.ConnectionType;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.compiler.Compilation;
import io.millrace.compiler.CompiledJob;
import io.millrace.compiler.cache.JobCache;
import io.millrace.migrate.Draft;
import io.millrace.migrate.sqoop.Call;
import io.millrace.migrate.sqoop.Database;
import io.millrace.migrate.sqoop.Endpoints;
import io.millrace.migrate.sqoop.Flag;
import io.millrace.migrate.sqoop.HadoopProperties;
import io.millrace.migrate.sqoop.SavedJob;
import io.millrace.migrate.sqoop.SqoopSummary;
import io.millrace.migrate.sqoop.Tool;
import io.millrace.migrate.sqoop.Translation;
import io.millrace.model.Problem;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.project.Project;
import io.millrace.runtime.ClassPath;
import io.millrace.runtime.Host;
import io.millrace.runtime.JobRunner;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.Passwords;
import io.millrace.support.hadoop.Surroundings;
import io.millrace.support.storage.ScratchFolder;
import io.millrace.support.text.Json;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds a Sqoop command's job in a project that lasts as long as the run, and runs or saves it.
 */
final class SqoopRun implements Database, AutoCloseable {
  private static final String CONNECTION = "database";

  private final Call call;
  private final boolean debug;
  private final HadoopProperties properties;
  private final Endpoints endpoints;
  private final Host host;
  private final ScratchFolder scratch;
  private final Path project;
  private final ConnectionOptions connection = new ConnectionOptions();

  /**
   * How a run ended.
   *
   * @param lastValue where the next incremental import starts, if this one moved that
   */
  record Outcome(int exit, @Nullable String lastValue) {}

  SqoopRun(Call given, Host caller, boolean debug) throws IOException {
    this.debug = debug;
    String url = given.require(Flag.CONNECT);
    properties = new HadoopProperties(given, caller.environment(), caller.workingDirectory());
    String password = password(given, caller, properties);
    boolean inUrl = password != null && url.contains(SavedJob.HIDDEN);
    call = inUrl ? given.with(Flag.CONNECT, url.replace(SavedJob.HIDDEN, password)) : given;
    endpoints = new Endpoints(call, properties, inUrl ? null : password, caller.workingDirectory());
    host = with(endpoints.secrets(), caller);
    scratch = new ScratchFolder(Path.of(System.getProperty("java.io.tmpdir")));
    project = scratch.path();
    connection.project = project.toString();
  }

  private static Host with(Map<String, String> variables, Host host) {
    Map<String, String> environment = new HashMap<>(host.environment());
    environment.putAll(variables);
    return new Host(
        host.workingDirectory(),
        environment,
        host.out(),
        host.err(),
        host.liveProgress(),
        host.sharedScreen());
  }

  private static @Nullable String password(Call call, Host host, HadoopProperties properties) {
    if (call.has(Flag.PASSWORD)) {
      return call.get(Flag.PASSWORD);
    }
    if (call.has(Flag.PASSWORD_FILE) || call.has(Flag.PASSWORD_ALIAS)) {
      Cluster cluster = new Cluster(null, null, null, null, properties.ofCluster());
      Surroundings surroundings =
          Surroundings.of(host.environment()::get, host.workingDirectory(), host.err()::println);
      return call.has(Flag.PASSWORD_FILE)
          ? Passwords.inFile(call.require(Flag.PASSWORD_FILE), cluster, surroundings)
          : Passwords.ofAlias(call.require(Flag.PASSWORD_ALIAS), cluster, surroundings);
    }
    String set = host.environment().get(Endpoints.PASSWORD);
    return set == null && call.has(Flag.P) ? prompt() : set;
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  private static String prompt() {
    Console console = System.console();
    char[] typed = console == null ? null : console.readPassword("Enter password: ");
    if (typed == null) {
      throw new UsageException(
          "there is no terminal to ask for the password; set "
              + Endpoints.PASSWORD
              + ", or use --password-file");
    }
    return new String(typed);
  }

  @Override
  public Schema table(@Nullable String schemaName, String table) {
    return connection.ask(
        CONNECTION,
        host,
        (type, settings) -> type.schema(settings, new ConnectionType.Table(schemaName, table)));
  }

  @Override
  public Batch sample(String query, int rows) {
    return connection.ask(CONNECTION, host, (type, settings) -> type.sample(settings, query, rows));
  }

  Outcome run() throws IOException {
    long start = System.nanoTime();
    Files.writeString(project.resolve(Project.FILE), "format: 1\n");
    Files.writeString(
        Files.createDirectory(project.resolve(Project.CONNECTIONS)).resolve(CONNECTION + ".yaml"),
        YamlWriter.write(endpoints.connection().toMap()));
    Translation translation = new Translation(call, properties, endpoints, this);
    Draft draft = translation.job();
    draft.remarks().forEach(remark -> host.err().println("note: " + remark));
    CompiledJob job = compile(draft);
    if (call.has(Flag.EMIT)) {
      emit(draft);
      return new Outcome(0, null);
    }
    Path report =
        call.has(Flag.REPORT)
            ? host.path(call.require(Flag.REPORT))
            : project.resolve("report.json");
    // With a state of its own, no position of an earlier run can override --last-value.
    List<String> options =
        new ArrayList<>(List.of("--report=" + report, "--state=" + project.resolve("state")));
    if (debug) {
      options.add("--debug");
    }
    if (!call.tool().transfers()) {
      options.add("--quiet");
    }
    Status status =
        JobRunner.run(
            job.load(Main.class.getClassLoader()),
            RunOptions.parse(options),
            with(endpoints.dailyValues(), host),
            project);
    SqoopSummary summary =
        new SqoopSummary(
            translation, (Map<?, ?>) requireNonNull(Json.parse(Files.readString(report))));
    host.err()
        .print(
            status == Status.SUCCEEDED
                ? summary.counters((System.nanoTime() - start) / 1e9)
                : summary.advice());
    return new Outcome(status.exitCode(), summary.lastValue());
  }

  private CompiledJob compile(Draft draft) throws IOException {
    String text = draft.text();
    JobCache cache =
        new JobCache(JobCache.directory(host), ClassPath.of(Main.class.getClassLoader()));
    CompiledJob job = cache.findByText(text);
    if (job != null) {
      return job;
    }
    Path file = Files.writeString(project.resolve(draft.name() + Project.JOB_ENDING), text);
    Compilation compilation = new Toolchain(host).compiler().compile(file);
    job = compilation.job();
    if (job == null) {
      throw new UsageException(
          compilation.problems().stream().map(Problem::message).collect(Collectors.joining("\n")));
    }
    // A statement of eval may well set a password.
    if (call.tool() != Tool.EVAL) {
      cache.keepByText(text, requireNonNull(compilation.plan()), job);
    }
    return job;
  }

  private void emit(Draft draft) throws IOException {
    Path file = host.path(call.require(Flag.EMIT));
    if (Files.exists(file)) {
      throw new UsageException(host.show(file) + " exists already");
    }
    String name = String.valueOf(file.getFileName());
    if (name.endsWith(Project.JOB_ENDING)) {
      draft
          .head()
          .set(
              "job",
              Draft.fileName(name.substring(0, name.length() - Project.JOB_ENDING.length())));
    }
    Files.createDirectories(file.resolveSibling(".").normalize());
    Files.writeString(file, draft.text());
    host.err().println("wrote " + host.show(file) + ", and ran nothing");
    endpoints
        .secrets()
        .keySet()
        .forEach(variable -> host.err().println("set " + variable + " to run it"));
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }
}
