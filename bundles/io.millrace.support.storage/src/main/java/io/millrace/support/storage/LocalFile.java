package io.millrace.support.storage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.support.text.Uris;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file of this machine that an action copies, packs or sends.
 *
 * @param name its path below the folder that was asked for, or below the part of a glob that has no
 *     wildcard, with slashes
 */
public record LocalFile(Path path, String name) {
  private static final int LARGEST_BUFFER = 1 << 17;

  /** Sets a new file's permissions. */
  private interface Permissions {
    void giveTo(StagedFile file) throws IOException;
  }

  /** Writes a file's content. */
  public interface Content {
    void writeTo(OutputStream out) throws Exception;
  }

  /** Reports a URI in a setting that takes only paths of this machine. */
  public static void plan(String path, Planner planner, Object... setting) {
    if (Uris.hasScheme(path)) {
      planner.problem(
          "this takes a path of this machine; for a Hadoop URI, use HdfsPut, HdfsGet, HdfsList, HdfsExists or HdfsDelete",
          setting);
    }
  }

  /** Whether a path could name a file as it stands, as one with brackets can. */
  public static boolean mayBeLiteral(String path) {
    return Glob.isLegalName(path);
  }

  /** Returns a file, the matches of a glob, or all files below a folder, sorted; maybe none. */
  public static List<LocalFile> matching(String path, RunContext context) {
    if (path.isEmpty()) {
      throw new JobException("a path is empty; write . for the working directory");
    }
    if (mayBeLiteral(path) && Files.isDirectory(context.path(path))) {
      return below(context.path(path), path);
    }
    String slashed = path.replace(File.separatorChar, '/');
    int base = Glob.baseEnd(slashed.substring(0, slashed.lastIndexOf('/') + 1));
    List<LocalFile> files = new ArrayList<>();
    for (InputFile file : Glob.expand(path, context)) {
      files.add(
          new LocalFile(
              context.path(file.name()),
              file.name().substring(base).replace(File.separatorChar, '/')));
    }
    return files;
  }

  /** The same, and fails if there is none, unless {@code mayBeNone}. */
  public static List<LocalFile> find(String path, boolean mayBeNone, RunContext context) {
    List<LocalFile> files = matching(path, context);
    if (files.isEmpty() && !mayBeNone) {
      throw new JobException(
          "no file matches " + path + "; correct the path, or set allowEmpty if that may happen");
    }
    return files;
  }

  private static List<LocalFile> below(Path folder, String shown) {
    // The dot makes the walk enter a folder that is given by a link. It follows no other link.
    Path start = folder.resolve(".");
    try (Stream<Path> all = Files.walk(start)) {
      List<LocalFile> files = new ArrayList<>();
      for (Path file : all.sorted().toList()) {
        if (Files.isSymbolicLink(file) && !Files.isRegularFile(file)) {
          throw new JobException(
              file.normalize()
                  + " is a link to a folder or to nothing, which is not followed; name the files with a glob");
        }
        if (Files.isRegularFile(file) && !Leftovers.isTemporary(file.getFileName().toString())) {
          Path relative = start.relativize(file);
          files.add(
              new LocalFile(
                  folder.resolve(relative), relative.toString().replace(File.separatorChar, '/')));
        }
      }
      return files;
    } catch (IOException e) {
      throw Failures.of("read", shown, e);
    } catch (UncheckedIOException e) {
      throw Failures.of("read", shown, requireNonNull(e.getCause()));
    }
  }

  /** Fails if a file is in the way that the job has not said may be replaced. */
  public static void requireFree(Path target, boolean replace) {
    if (!replace && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new JobException(
          target + " exists, so nothing was written; set replace: true to write over it");
    }
  }

  /** Creates or replaces a file in one step, so that nobody sees a part of the content. */
  public static void write(Path target, RunContext context, Content content) throws Exception {
    OutputFile file = stage(target, context);
    boolean committed = false;
    try {
      fill(file, content, LARGEST_BUFFER);
      file.commit();
      committed = true;
    } finally {
      if (!committed) {
        file.abort();
      }
    }
  }

  /**
   * Starts a file's next content, which the caller commits or aborts.
   *
   * @param mode the Unix permissions that a new file has at most
   */
  public static OutputFile stage(Path target, int mode, RunContext context) throws Exception {
    return stage(target, context, file -> file.permit(mode));
  }

  /** The same for a new file with another's permissions, so that a copy is as private. */
  public static OutputFile stage(Path target, Path model, RunContext context) throws Exception {
    return stage(target, context, file -> file.resemble(model));
  }

  /** Gives a staged file its content, and prepares it for its commit. */
  public static void fill(OutputFile file, Content content, long expectedBytes) throws Exception {
    int bufferBytes = (int) Math.min(LARGEST_BUFFER, expectedBytes + 1);
    OutputStream out = new BufferedOutputStream(file.begin(false), bufferBytes);
    content.writeTo(out);
    out.flush();
    file.prepare();
  }

  /**
   * Has prepared files from {@code stage} sync their folders once, after the last of them has been
   * committed or aborted.
   */
  public static void shareSyncs(List<OutputFile> files) throws InterruptedException {
    if (files.size() > 1) {
      Shelf shelf = new Shelf();
      for (OutputFile file : files) {
        ((StagedFile) file).putOn(shelf);
      }
    }
  }

  private static StagedFile stage(Path target, RunContext context, Permissions permissions)
      throws Exception {
    StagedFile file = stage(target, context);
    try {
      permissions.giveTo(file);
    } catch (IOException e) {
      file.abort();
      throw e;
    }
    return file;
  }

  private static StagedFile stage(Path target, RunContext context) throws Exception {
    Leftovers leftovers = context.sharedInJob(Leftovers.class, Leftovers.class, Leftovers::new);
    return new StagedFile(target.toString(), StagedFile.resolve(target), leftovers);
  }

  public void copyTo(OutputStream out) {
    try {
      Files.copy(path, out);
    } catch (IOException e) {
      throw Failures.of("read", path.toString(), e);
    }
  }
}
