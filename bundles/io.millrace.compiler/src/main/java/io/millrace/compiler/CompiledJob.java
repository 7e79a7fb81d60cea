package io.millrace.compiler;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.runtime.ClassPath;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.state.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/**
 * A job's classes, and what running them needs.
 *
 * @param project what the macro of that name gives
 * @param libraries the names of the libraries that its components asked for
 * @param jars the project's own libraries that its Java needs
 * @param classes the job's, its child jobs' and their routines', by qualified name
 */
public record CompiledJob(
    String mainClass,
    Path project,
    List<String> libraries,
    List<Path> jars,
    SortedMap<String, byte[]> classes) {
  /** Loads the classes, in a loader of their own, and returns the job. */
  public Job load(ClassLoader parent) {
    ClassLoader loader =
        new ClassLoader("job", withJars(parent)) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            // Asking the parent first would open every jar on its class path.
            byte[] bytes = classes.get(name);
            if (bytes == null) {
              return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
              Class<?> loaded = findLoadedClass(name);
              return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
          }
        };
    try {
      return loader.loadClass(mainClass).asSubclass(Job.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new JobException(
          "the compiled job cannot be loaded: "
              + Failures.describe(requireNonNullElse(e.getCause(), e)),
          e);
    }
  }

  private ClassLoader withJars(ClassLoader parent) {
    try {
      return jars.isEmpty() ? parent : ClassPath.loaderOf(jars, parent);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
