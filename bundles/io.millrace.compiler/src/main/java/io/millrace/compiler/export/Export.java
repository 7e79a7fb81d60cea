package io.millrace.compiler.export;

import static java.util.Objects.requireNonNull;

import io.millrace.compiler.Compilation;
import io.millrace.compiler.cache.BuiltJars;
import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.plan.LiteralSecret;
import io.millrace.model.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns job files into jars: all of them, or none if any has a problem. */
public final class Export {
  private final BuiltJars built;
  private final long start = System.currentTimeMillis();
  private final Map<Path, Path> upToDate = new ConcurrentHashMap<>();
  private final Map<Path, Compilation> compiled = new ConcurrentSkipListMap<>();
  private final List<Problem> problems = new ArrayList<>();

  /** Compiles the jobs whose jars are not up to date. */
  public Export(Function<Path, Compilation> compiler, List<Path> jobFiles, BuiltJars built) {
    this.built = built;
    jobFiles.parallelStream()
        .forEach(
            file -> {
              Path jar = built.find(file);
              if (jar == null) {
                compiled.put(file, compiler.apply(file));
              } else {
                upToDate.put(file, jar);
              }
            });
    Map<String, Path> jobByJar = new HashMap<>();
    upToDate.forEach((file, jar) -> jobByJar.put(jar.toString().toLowerCase(Locale.ROOT), file));
    for (Compilation compilation : compiled.values()) {
      problems.addAll(compilation.problems());
      Plan plan = compilation.plan();
      if (plan != null) {
        check(
            plan,
            jobByJar.putIfAbsent(jarOf(plan).toString().toLowerCase(Locale.ROOT), plan.file()));
      }
    }
  }

  private void check(Plan plan, @Nullable Path namesake) {
    for (LiteralSecret secret : plan.secrets()) {
      problems.add(
          new Problem(
              secret.position(),
              null,
              secret.what()
                  + " spells out a secret, which would be in the jar; write ${env:NAME} or ${file:PATH}"));
    }
    if (namesake != null) {
      problems.add(
          new Problem(
              Position.startOf(plan.file()),
              null,
              "the job in "
                  + namesake
                  + " is named '"
                  + plan.name()
                  + "' too, so both would be one jar; rename one"));
    }
  }

  private Path jarOf(Plan plan) {
    return built.directory().resolve(plan.name() + ".jar");
  }

  public List<Problem> problems() {
    return problems;
  }

  /** How many jars need no writing. */
  public int upToDate() {
    return upToDate.size();
  }

  /**
   * Writes the other jars, and returns them.
   *
   * @param extra the names of further libraries, or paths of jars from {@code base}
   */
  public List<Path> write(Libraries libraries, List<String> extra, Path base) throws IOException {
    Map<Path, Library> opened = new HashMap<>();
    Map<Path, JobJar> jars = new LinkedHashMap<>();
    Map<Path, List<Path>> needs = new HashMap<>();
    try {
      for (Compilation compilation : compiled.values()) {
        List<Path> needed = libraries.of(compilation, extra, base);
        for (Path library : needed) {
          if (!opened.containsKey(library)) {
            opened.put(library, new Library(library));
          }
        }
        Path jar = jarOf(requireNonNull(compilation.plan()));
        needs.put(jar, needed);
        jars.put(
            jar,
            new JobJar(
                requireNonNull(compilation.job()),
                needed.stream().map(library -> requireNonNull(opened.get(library))).toList(),
                Installation.jvmOptions(needed),
                libraries.engine()));
      }
      writeAll(jars);
    } finally {
      for (Library library : opened.values()) {
        library.close();
      }
    }
    compiled.forEach(
        (file, compilation) -> {
          Plan plan = requireNonNull(compilation.plan());
          built.keep(file, plan, requireNonNull(needs.get(jarOf(plan))), jarOf(plan), start);
        });
    built.save();
    return List.copyOf(jars.keySet());
  }

  private void writeAll(Map<Path, JobJar> jars) throws IOException {
    Files.createDirectories(built.directory());
    // All threads end before the first failure is told, so that none leaves half a file behind.
    Queue<IOException> failures = new ConcurrentLinkedQueue<>();
    jars.entrySet().parallelStream()
        .forEach(
            jar -> {
              try {
                WholeFile.write(jar.getKey(), jar.getValue()::writeTo);
              } catch (IOException e) {
                failures.add(e);
              }
            });
    if (!failures.isEmpty()) {
      throw failures.remove();
    }
  }
}
