package io.millrace.compiler.cache;

import static java.util.Objects.requireNonNull;

import io.millrace.model.plan.Plan;
import io.millrace.runtime.state.Fingerprint;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Remembers what the jars in one folder were made from, so that a build writes only the others. */
public final class BuiltJars {
  /** No path has it. */
  private static final String SEPARATOR = "\0";

  private final Path directory;
  private final Path file;
  private final long setup;

  /** By job file: a fingerprint, the jar, and the files that went into it. */
  private final Properties entries = new Properties();

  /**
   * Reads what is known.
   *
   * @param directory where the jars go
   * @param options whatever else decides their content
   */
  public BuiltJars(Path cache, Path directory, List<Path> classPath, List<String> options) {
    this.directory = directory;
    file =
        cache
            .resolve("builds")
            .resolve(Long.toHexString(new Fingerprint().add(directory.toString()).value()));
    Fingerprint fingerprint = new Fingerprint();
    options.forEach(fingerprint::add);
    classPath.forEach(jar -> addState(jar.toFile(), fingerprint));
    setup = fingerprint.value();
    try (InputStream in = Files.newInputStream(file)) {
      entries.load(in);
    } catch (IOException | IllegalArgumentException absentOrDamaged) {
      entries.clear();
    }
  }

  public Path directory() {
    return directory;
  }

  /** Returns a job's jar, or null if it has to be written. */
  public @Nullable Path find(Path jobFile) {
    List<String> entry = List.of(entries.getProperty(jobFile.toString(), "").split(SEPARATOR, -1));
    try {
      return entry.size() > 2 && entry.get(0).equals(fingerprint(entry.subList(1, entry.size())))
          ? Path.of(entry.get(1))
          : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  /**
   * Notes a jar that has been written.
   *
   * @param readSince when compiling began, in milliseconds; a file changed since may not be in it
   */
  public void keep(Path jobFile, Plan plan, List<Path> libraries, Path jar, long readSince) {
    entries.remove(jobFile.toString());
    List<String> sources = JobCache.sourcesOf(jobFile, plan);
    List<String> files = new ArrayList<>(List.of(jar.toString()));
    files.addAll(sources);
    libraries.stream()
        .filter(Files::isRegularFile)
        .forEach(library -> files.add(library.toString()));
    try {
      String fingerprint = fingerprint(files);
      if (sources.stream()
          .noneMatch(source -> JobCache.changedSince(new File(source), readSince))) {
        entries.setProperty(
            jobFile.toString(), fingerprint + SEPARATOR + String.join(SEPARATOR, files));
      }
    } catch (IOException unreadable) {
      // The next build writes the jar again.
    }
  }

  public void save() {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      try (OutputStream out = Files.newOutputStream(file)) {
        entries.store(out, null);
      }
    } catch (IOException unwritable) {
      // That only costs time, and a damaged entry matches no fingerprint.
    }
  }

  /** Sources count by their content. Jars, which are large, count by their size and time. */
  private String fingerprint(List<String> files) throws IOException {
    Fingerprint fingerprint = new Fingerprint().add(Long.toString(setup));
    for (String name : files) {
      if (name.endsWith(".jar")) {
        addState(new File(name), fingerprint);
      } else {
        fingerprint.addContent(new File(name));
      }
    }
    return Long.toHexString(fingerprint.value());
  }

  private static void addState(File jar, Fingerprint fingerprint) {
    fingerprint.add(jar + " " + jar.length() + " " + jar.lastModified());
  }
}
