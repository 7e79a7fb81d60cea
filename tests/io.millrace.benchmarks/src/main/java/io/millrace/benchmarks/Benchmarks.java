package io.millrace.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmarks' command line. */
@Command(
    name = "run",
    description = "Prints a row for each workload: Millrace's time, its peer's, and their ratio.")
public final class Benchmarks implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "SUITE",
      completionCandidates = Names.class,
      description = "Of: ${COMPLETION-CANDIDATES}")
  List<String> suites = List.of();

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "WORKLOAD",
      description = "Runs these workloads alone.")
  Set<String> only = Set.of();

  @Option(names = "--scale", description = "Multiplies the number of rows.")
  double scale = 1;

  @Option(names = "--runs", description = "How many times to take the median of. Default: 3.")
  int runs = 3;

  @Option(names = "--run", description = "Times millrace run, as is done without the next three.")
  boolean run;

  @Option(names = "--jar", description = "Times exported jars.")
  boolean jar;

  @Option(names = "--script", description = "Times exported jars, started by millrace-job.")
  boolean script;

  @Option(
      names = "--studio",
      description = "Times F6 in the studio. Needs Xvfb, openbox, xdotool and xprop.")
  boolean studio;

  @Option(names = "--millrace", paramLabel = "COMMAND", description = "Default: ./millrace.")
  Path millrace = Path.of("millrace");

  @Option(names = "--directory", description = "Keeps the generated data between runs.")
  Path directory = Path.of(System.getProperty("java.io.tmpdir"), "millrace-benchmarks");

  @Option(names = "--help", usageHelp = true)
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    Bench bench = new Bench(this);
    for (String name : suites) {
      String type = Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Suite";
      Class.forName(getClass().getPackageName() + "." + type)
          .asSubclass(Suite.class)
          .getDeclaredConstructor()
          .newInstance()
          .run(bench);
    }
    return 0;
  }

  /** The suites' names, from the class files beside this one. */
  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      try (Stream<Path> classes =
          Files.list(Path.of(requireNonNull(Names.class.getResource("")).toURI()))) {
        return classes
            .map(file -> file.getFileName().toString())
            .filter(name -> name.matches("\\w+Suite\\.class"))
            .map(
                name ->
                    Character.toLowerCase(name.charAt(0))
                        + name.substring(1).replace("Suite.class", ""))
            .sorted()
            .toList()
            .iterator();
      } catch (IOException | URISyntaxException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
