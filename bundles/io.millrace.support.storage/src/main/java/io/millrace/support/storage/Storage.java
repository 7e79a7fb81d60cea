package io.millrace.support.storage;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.support.text.Uris;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which file components list, open and replace what a {@code path} names. They see
 * only streams, so another kind of location changes nothing but this package.
 */
public final class Storage {
  private static final String LOCAL_SCHEME = "file:";

  private Storage() {}

  /** Asks for Hadoop's client if a component's path needs it. */
  public static void plan(String path, Planner planner) {
    if (isRemote(path)) {
      planner.library("hadoop");
    }
  }

  static boolean isRemote(String path) {
    return Uris.hasScheme(path) && !path.startsWith(LOCAL_SCHEME);
  }

  /** As in Hadoop, the rest of a file: URI is a path as it stands, with no percent-encoding. */
  static String local(String path) {
    return Uris.hasScheme(path) ? path.replaceFirst("^file:(//(localhost)?(?=/))?", "") : path;
  }

  private static <T> T withHadoop(String uri, Callable<T> work) throws IOException {
    try {
      return work.call();
    } catch (NoClassDefFoundError e) {
      throw new JobException(
          uri
              + " needs the hadoop library, which nothing asked for when the job started; add --lib hadoop"
              + " to millrace run, or --with hadoop to millrace build",
          e);
    } catch (RuntimeException | IOException e) {
      throw e;
    } catch (Exception e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * Returns the files that a path or glob names, sorted.
   *
   * @throws JobException if there is none and the job does not allow that
   */
  public static List<InputFile> list(String path, RunContext context) throws IOException {
    List<InputFile> files =
        isRemote(path)
            ? withHadoop(path, () -> HadoopStorage.list(path, context))
            : Glob.expand(local(path), context);
    if (files.isEmpty() && !context.allowEmpty()) {
      throw new JobException(
          (Glob.hasWildcard(path) ? "no file matches " + path : "there is no file " + path)
              + (Uris.hasScheme(path) || new File(path).isAbsolute()
                  ? ""
                  : " in " + context.path("").toAbsolutePath())
              + "; correct the path, or set allowEmpty if that may happen");
    }
    return files;
  }

  /** The file that an output's path names as it is now, or null if there is none. */
  public static @Nullable InputFile existing(String path, RunContext context) throws IOException {
    if (isRemote(path)) {
      List<InputFile> files = withHadoop(path, () -> HadoopStorage.list(path, context));
      return files.isEmpty() ? null : files.get(0);
    }
    Path file = context.path(local(path));
    return Files.isRegularFile(file)
        ? InputFile.local(path, file, Files.readAttributes(file, BasicFileAttributes.class))
        : null;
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
  public static OutputFile stage(String path, SinkContext context) throws Exception {
    if (isRemote(path)) {
      return withHadoop(path, () -> HadoopStorage.stage(path, context)).stagedFor(context);
    }
    Path target;
    try {
      target = StagedFile.resolve(context.path(local(path)));
    } catch (IOException e) {
      throw Failures.of("write", path, e);
    }
    Leftovers leftovers = context.sharedInJob(Leftovers.class, Leftovers.class, Leftovers::new);
    return context
        .transaction(target, StagedFile.class, () -> new StagedFile(path, target, leftovers))
        .stagedFor(context);
  }
}
