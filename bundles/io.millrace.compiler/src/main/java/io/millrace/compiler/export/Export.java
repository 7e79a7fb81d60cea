package io.millrace.compiler.export;

import static java.util.Objects.requireNonNull;

import io.millrace.compiler.Compilation;
import io.millrace.compiler.JobCompiler;
import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.plan.LiteralSecret;
import io.millrace.model.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns job files into jars: all of them, or none if any has a problem. */
public final class Export {
  private final List<Compilation> compilations;
  private final List<Problem> problems = new ArrayList<>();

  public Export(JobCompiler compiler, List<Path> jobFiles) {
    compilations = jobFiles.parallelStream().map(compiler::compile).toList();
    Map<String, Path> jarNames = new HashMap<>();
    for (Compilation compilation : compilations) {
      problems.addAll(compilation.problems());
      Plan plan = compilation.plan();
      if (plan == null) {
        continue;
      }
      for (LiteralSecret secret : plan.secrets()) {
        problems.add(
            new Problem(
                secret.position(),
                null,
                secret.what()
                    + " spells out a secret, which would be in the jar; write ${env:NAME} or ${file:PATH}"));
      }
      Path other = jarNames.putIfAbsent(plan.name().toLowerCase(Locale.ROOT), plan.file());
      if (other != null) {
        problems.add(
            new Problem(
                Position.startOf(plan.file()),
                null,
                "the job in "
                    + other
                    + " is named '"
                    + plan.name()
                    + "' too, so both would be one jar; rename one"));
      }
    }
  }

  public List<Problem> problems() {
    return problems;
  }

  /**
   * Writes the jars, and returns them.
   *
   * @param extra the names of further libraries, or paths of jars from {@code base}
   */
  public List<Path> write(Libraries libraries, List<String> extra, Path base, Path directory)
      throws IOException {
    List<Path> jars = new ArrayList<>();
    for (Compilation compilation : compilations) {
      Plan plan = requireNonNull(compilation.plan());
      List<Path> needed = libraries.of(compilation, extra, base);
      Path jar = Files.createDirectories(directory).resolve(plan.name() + ".jar");
      JobJar.write(requireNonNull(compilation.job()), needed, libraries.engine(), jar);
      jars.add(jar);
    }
    return jars;
  }
}
