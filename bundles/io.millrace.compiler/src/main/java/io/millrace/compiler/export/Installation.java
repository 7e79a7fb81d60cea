package io.millrace.compiler.export;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.runtime.ClassPath;
import io.millrace.runtime.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where Millrace's jars lie. The small ones are on the class path. A large library, which few jobs
 * need, has a folder of its name under {@code libraries}, beside the {@code lib} folder, and may
 * have a file {@code NAME.options} there with the JVM options that it needs.
 */
public final class Installation {
  private static final Pattern NAME = Pattern.compile("[\\w-]+");

  private static final String LAUNCHER = "millrace-job";

  private final List<Path> classPath;
  private final Path home;

  public Installation(ClassLoader loader) {
    classPath = ClassPath.of(loader);
    home = ClassPath.locationOf(Installation.class).resolveSibling("..").normalize();
  }

  public List<Path> classPath() {
    return classPath;
  }

  /** Whether a library has a folder, or in a checkout, will have one when it is first needed. */
  public boolean isLarge(String library) {
    return NAME.matcher(library).matches()
        && Files.exists(folder(library), LinkOption.NOFOLLOW_LINKS);
  }

  /** The jars of those of the libraries that have a folder. */
  public List<Path> jarsOffTheClassPath(List<String> libraries) {
    List<Path> jars = new ArrayList<>();
    for (String library : new TreeSet<>(libraries)) {
      if (isLarge(library)) {
        if (!Files.exists(folder(library))) {
          fetch(library);
        }
        File[] files = requireNonNull(folder(library).toFile().listFiles(), library);
        Arrays.sort(files);
        for (File file : files) {
          jars.add(file.toPath());
        }
      }
    }
    return jars;
  }

  private Path folder(String library) {
    return home.resolve("libraries").resolve(library);
  }

  private void fetch(String library) {
    String failure = "the " + library + " library could not be fetched";
    try {
      Process fetching =
          new ProcessBuilder(home.resolve("bin/fetch-library").toString(), library)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      if (fetching.onExit().join().exitValue() != 0) {
        throw new UsageException(failure);
      }
    } catch (IOException e) {
      throw new JobException(failure + ": " + e.getMessage(), e);
    }
  }

  /**
   * Puts the script that starts exported jars into their folder, and returns it. Returns null if it
   * is there already, or if Millrace runs from folders of classes, which have no scripts.
   */
  public @Nullable Path copyLauncherTo(Path folder) throws IOException {
    Path source = home.resolve("lib").resolve(LAUNCHER);
    Path target = folder.resolve(LAUNCHER);
    if (!Files.exists(source) || (Files.exists(target) && Files.mismatch(source, target) < 0)) {
      return null;
    }
    WholeFile.write(
        target,
        file -> Files.write(file, Files.readAllBytes(source)).toFile().setExecutable(true, false));
    return target;
  }

  /** The JVM options of the large libraries that these jars belong to. */
  static Set<String> jvmOptions(List<Path> jars) throws IOException {
    Set<String> options = new TreeSet<>();
    for (Path folder : jars.stream().map(Path::getParent).distinct().toList()) {
      Path file = Path.of(folder + ".options");
      if (Files.isRegularFile(file)) {
        options.addAll(Files.readAllLines(file));
      }
    }
    return options;
  }

  /** The entries of the class path that hold any of some classes, named with slashes. */
  Set<Path> entriesWith(Set<String> classes) throws IOException {
    Set<Path> entries = new LinkedHashSet<>();
    Set<String> wanted = new HashSet<>();
    for (String name : classes) {
      if (!name.startsWith("java/") && !name.startsWith("org/jspecify/")) {
        wanted.add(name + ".class");
      }
    }
    for (Path entry : classPath) {
      if (!wanted.isEmpty() && Files.exists(entry)) {
        try (Archive archive = new Archive(entry)) {
          if (wanted.removeAll(new HashSet<>(archive.names()))) {
            entries.add(entry);
          }
        }
      }
    }
    return entries;
  }

  /** Finds an artifact on the class path: its jar, or in a build, its folder of classes. */
  @Nullable Path artifact(String artifactId) {
    Pattern jarName = Pattern.compile(Pattern.quote(artifactId) + "(-[0-9].*)?\\.jar");
    for (Path entry : classPath) {
      if (jarName.matcher(String.valueOf(entry.getFileName())).matches()
          || entry.endsWith(Path.of(artifactId, "target", "classes"))) {
        return entry;
      }
    }
    return null;
  }
}
