package io.millrace.compiler;

import io.millrace.runtime.ClassPath;
import io.millrace.runtime.JobLoader;
import io.millrace.runtime.job.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/**
 * A job's classes, and what running them needs.
 *
 * @param fingerprint differs whenever what the user wrote does
 * @param project what the macro of that name gives
 * @param libraries the names of the libraries that its components asked for
 * @param jars the project's own libraries that its Java needs
 * @param classes the job's, its child jobs' and their routines', by qualified name
 */
public record CompiledJob(
    String mainClass,
    String fingerprint,
    Path project,
    List<String> libraries,
    List<Path> jars,
    SortedMap<String, byte[]> classes) {
  /** Loads the classes, in a loader of their own, and returns the job. */
  public Job load(ClassLoader parent) {
    Job job = new JobLoader(classes, withJars(parent)).job(mainClass);

    job.fingerprint(fingerprint);
    return job;
  }

  private ClassLoader withJars(ClassLoader parent) {
    try {
      return jars.isEmpty() ? parent : ClassPath.loaderOf(jars, parent);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
