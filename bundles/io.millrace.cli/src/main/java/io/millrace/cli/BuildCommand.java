package io.millrace.cli;

import io.millrace.compiler.cache.BuiltJars;
import io.millrace.compiler.cache.JobCache;
import io.millrace.compiler.export.Export;
import io.millrace.compiler.export.Installation;
import io.millrace.compiler.export.Libraries;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import io.millrace.runtime.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "build", description = "Export each job as a jar that runs with java -jar.")
final class BuildCommand implements Callable<Integer> {
  private final Host host;

  @Parameters(arity = "1..*", paramLabel = "JOB|PROJECT", description = "Job files or folders.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where the jars go. Default: ${DEFAULT-VALUE}.")
  String output = "dist";

  @Option(
      names = "--with",
      paramLabel = "NAME",
      description = "Add a library, such as postgresql, or a jar file.")
  List<String> extra = new ArrayList<>();

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "With spark, make jars for spark-submit. Default: local.")
  String engine = Engine.LOCAL;

  BuildCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    Toolchain toolchain = new Toolchain(host);
    Installation installation = new Installation(Main.class.getClassLoader());
    List<String> options = new ArrayList<>(List.of(engine));
    extra.forEach(name -> options.add(name.endsWith(".jar") ? host.path(name).toString() : name));
    BuiltJars built =
        new BuiltJars(
            JobCache.directory(host),
            host.path(output).normalize(),
            installation.classPath(),
            options);
    Export export = new Export(toolchain.compiler()::compile, toolchain.jobFiles(targets), built);
    if (!export.problems().isEmpty()) {
      toolchain.report(export.problems());
      return Status.INVALID.exitCode();
    }
    boolean standalone = engine.equalsIgnoreCase(Engine.LOCAL);
    Libraries libraries =
        new Libraries(installation, standalone ? null : Engine.named(engine).name());
    for (Path jar : export.write(libraries, extra, host.workingDirectory())) {
      long tenths = (Files.size(jar) + 99_999) / 100_000;
      host.err()
          .println("wrote " + host.show(jar) + " (" + tenths / 10 + "." + tenths % 10 + " MB)");
    }
    Path launcher = standalone ? installation.copyLauncherTo(built.directory()) : null;
    if (launcher != null) {
      host.err()
          .println("wrote " + host.show(launcher) + ", which runs a jar faster than java -jar");
    }
    int kept = export.upToDate();
    if (kept > 0) {
      host.err()
          .println(
              kept
                  + (kept == 1 ? " jar is" : " jars are")
                  + " up to date in "
                  + host.show(built.directory()));
    }
    return 0;
  }
}
