package io.millrace.studio.run;

import static java.util.Objects.requireNonNull;

import io.millrace.compiler.Compilation;
import io.millrace.compiler.CompiledJob;
import io.millrace.compiler.cache.JobCache;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.runtime.Host;
import io.millrace.studio.Installation;
import io.millrace.studio.ui.Ui;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.eclipse.core.runtime.FileLocator;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * The command line's cache of compiled jobs. The studio's compiler is warm, so filling the cache
 * saves the first run after each edit from starting a cold one.
 */
public final class SharedCache {
  private static final @Nullable JobCache CACHE = open();

  private SharedCache() {}

  /** What a run of this job would take from the cache, if anything. */
  public static @Nullable CompiledJob find(Path job) {
    return CACHE == null ? null : CACHE.find(job);
  }

  /** Compiles a saved job unless it is there already. Its problems are left for the run to tell. */
  public static void fill(Path job) {
    if (CACHE == null || CACHE.find(job) != null) {
      return;
    }
    long start = System.currentTimeMillis();
    try {
      CheckedJob checked = new Checker(Installation.catalogue()).check(job);
      // The cache takes no job that holds a secret.
      if (checked.plan() != null && checked.plan().secrets().isEmpty()) {
        Compilation compilation = Installation.compiler().compile(checked);
        if (compilation.job() != null) {
          CACHE.keep(job, requireNonNull(compilation.plan()), compilation.job(), start);
        }
      }
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      Ui.log("Cannot compile " + job + " ahead of its run", e);
    }
  }

  /** Null unless the command line is the same build as the studio, and so compiles alike. */
  private static @Nullable JobCache open() {
    try {
      Path home = Installation.home().toAbsolutePath().normalize();
      List<Path> classPath = new ArrayList<>(jarsIn(home.resolve("lib")));
      classPath.addAll(jarsIn(home.resolve("plugins")));
      for (Bundle bundle : Installation.engineBundles()) {
        if (!isAmong(bundle, classPath)) {
          return null;
        }
      }
      return new JobCache(JobCache.directory(Host.ofProcess()), classPath);
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** In the order in which Java expands a class path's star. */
  private static List<Path> jarsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).toList();
    }
  }

  private static boolean isAmong(Bundle bundle, List<Path> jars) throws IOException {
    Optional<File> own = FileLocator.getBundleFileLocation(bundle);
    for (Path jar : jars) {
      if (String.valueOf(jar.getFileName()).startsWith(bundle.getSymbolicName() + "-")) {
        return own.isPresent() && checksums(own.get()).equals(checksums(jar.toFile()));
      }
    }
    return false;
  }

  /** Of the classes alone, since two builds may word a manifest differently. */
  private static Map<String, Long> checksums(File jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.stream()
          .filter(entry -> entry.getName().endsWith(".class"))
          .collect(Collectors.toMap(ZipEntry::getName, ZipEntry::getCrc));
    }
  }
}
