package io.millrace.compiler.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import io.millrace.api.Component;
import io.millrace.api.JobException;
import io.millrace.compiler.Compilation;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.runtime.ClassPath;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.job.Job;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the jars that an exported job needs, from what its components' bundles declare. */
public final class Libraries {
  private static final String DECLARATIONS = "META-INF/millrace/libraries/";
  private static final String ALWAYS = "always";

  /** What spark-submit puts on the class path. */
  private static final Set<String> OF_THE_CLUSTER = Set.of("hadoop", "spark");

  private final Installation installation;
  private final @Nullable String engine;
  private final Map<Path, Properties> declarations = new ConcurrentHashMap<>();

  public Libraries(Installation installation) {
    this(installation, null);
  }

  /** For jars that an engine's own launcher starts; with null, for those that run alone. */
  public Libraries(Installation installation, @Nullable String engine) {
    this.installation = installation;
    this.engine = engine;
  }

  @Nullable String engine() {
    return engine;
  }

  /**
   * Returns the jars, Millrace's own first.
   *
   * @param extra the names of further libraries, or paths of jars from {@code base}
   * @throws JobException if one is not installed
   */
  public List<Path> of(Compilation job, List<String> extra, Path base) throws IOException {
    Set<Path> jars = new LinkedHashSet<>();
    for (Class<?> core : List.of(Job.class, Component.class, Json.class, JsonFactory.class)) {
      jars.add(ClassPath.locationOf(core));
    }
    Collection<Plan> family = requireNonNull(job.plan()).family();
    for (Step step : family.stream().flatMap(plan -> plan.steps().stream()).toList()) {
      Path bundle = ClassPath.locationOf(step.componentClass());
      jars.add(bundle);
      add(ALWAYS, declaredBy(bundle), jars);
      for (String library : step.libraries()) {
        add(library, declaredBy(bundle), jars);
        if (!declaredBy(bundle).containsKey(library) && !installation.isLarge(library)) {
          addFromOtherBundle(library, jars);
        }
      }
    }
    for (Path jar : installation.entriesWith(job.usedClasses())) {
      jars.add(jar);
      add(ALWAYS, declaredBy(jar), jars);
    }
    jars.addAll(requireNonNull(job.job()).jars());
    if (engine != null) {
      addByName(engine + "-engine", jars);
    }
    for (String name : extra) {
      if (name.endsWith(".jar") && Files.isRegularFile(base.resolve(name))) {
        jars.add(base.resolve(name));
      } else {
        addByName(name, jars);
      }
    }
    return List.copyOf(jars);
  }

  /** A component may use a service of the bundle that declares the library. */
  private void addFromOtherBundle(String library, Set<Path> jars) throws IOException {
    for (Path entry : installation.classPath()) {
      if (declaredBy(entry).containsKey(library)) {
        jars.add(entry);
        add(ALWAYS, declaredBy(entry), jars);
        add(library, declaredBy(entry), jars);
        return;
      }
    }
  }

  private void addByName(String name, Set<Path> jars) throws IOException {
    Set<String> known = new TreeSet<>();
    for (Path entry : installation.classPath()) {
      Properties declared = declaredBy(entry);
      if (declared.containsKey(name)) {
        add(name, declared, jars);
        return;
      }
      known.addAll(declared.stringPropertyNames());
    }
    Path installed = installation.artifact(name);
    if (installed != null) {
      jars.add(installed);
      return;
    }
    known.remove(ALWAYS);
    throw new UsageException(
        "--with: '" + name + "' is neither a library nor a jar file" + Names.hint(name, known));
  }

  private void add(String library, Properties declared, Set<Path> jars) {
    if (engine == null || !OF_THE_CLUSTER.contains(library)) {
      jars.addAll(installation.jarsOffTheClassPath(List.of(library)));
    }
    for (String artifactId : declared.getProperty(library, "").split("\\s+", -1)) {
      Path jar = artifactId.isEmpty() ? null : installation.artifact(artifactId);
      if (jar != null) {
        jars.add(jar);
      } else if (!artifactId.isEmpty()) {
        throw new JobException(
            "the job needs " + artifactId + ", whose jar is in neither lib nor plugins");
      }
    }
  }

  private Properties declaredBy(Path bundle) throws IOException {
    Properties declared = declarations.get(bundle);
    if (declared == null) {
      declared = new Properties();
      if (Files.exists(bundle)) {
        try (Archive archive = new Archive(bundle)) {
          for (String name : archive.names()) {
            if (name.startsWith(DECLARATIONS)) {
              declared.load(new ByteArrayInputStream(archive.read(name)));
            }
          }
        }
      }
      declarations.put(bundle, declared);
    }
    return declared;
  }
}
