package io.millrace.components.file.storage;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/**
 * The one way in which file components list, open and replace what a {@code path} names. They see
 * only streams, so another kind of location changes nothing but this package.
 */
public final class Storage {
  private Storage() {}

  /**
   * Returns the files that a path or glob names, sorted.
   *
   * @throws JobException if there is none and the job does not allow that
   */
  public static List<InputFile> list(String path, RunContext context) throws IOException {
    List<InputFile> files = Glob.expand(path, context);
    if (files.isEmpty() && !context.allowEmpty()) {
      throw new JobException(
          (Glob.hasWildcard(path) ? "no file matches " + path : "there is no file " + path)
              + (new File(path).isAbsolute() ? "" : " in " + context.path("").toAbsolutePath())
              + "; correct the path, or set allowEmpty if that may happen");
    }
    return files;
  }

  /** A file outside any job, such as one whose schema is to be guessed. */
  public static InputFile file(Path file) throws IOException {
    try {
      return InputFile.local(
          file.toString(), file, Files.readAttributes(file, BasicFileAttributes.class));
    } catch (IOException e) {
      throw Failures.of("read", file.toString(), e);
    }
  }

  /** Returns the subjob's staged content for a path, which sinks that name one file share. */
  public static StagedFile stage(String path, SinkContext context) throws Exception {
    Path target;
    try {
      target = StagedFile.resolve(context.path(path));
    } catch (IOException e) {
      throw Failures.of("write", path, e);
    }
    Leftovers leftovers = context.sharedInJob(Leftovers.class, Leftovers.class, Leftovers::new);
    return context.transaction(
        target, StagedFile.class, () -> new StagedFile(path, target, leftovers));
  }
}
