package io.millrace.support.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.RunContext;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * A private folder for files that need a name, such as a driver's native library. It goes when its
 * run ends. After a kill, the next run that makes one in the same place removes it.
 */
public final class ScratchFolder implements Closeable {
  private static final String ENDING = ".d";

  /** Its lock shows that the run is alive. */
  private final TemporaryFile mark;

  /** Makes one in a folder that exists. */
  public ScratchFolder(Path parent) throws IOException {
    new Leftovers().sweep(parent);
    mark = TemporaryFile.create(parent, true);
    try {
      Files.createDirectory(path(), TemporaryFile.ownerOnly(parent, "rwx------"));
    } catch (IOException e) {
      mark.delete();
      throw e;
    }
  }

  /** The run's own, in the system's temporary folder. */
  public static Path of(RunContext context) throws IOException {
    String parent =
        requireNonNullElse(context.environment("TMPDIR"), System.getProperty("java.io.tmpdir"));
    try {
      return context
          .sharedInJob(
              ScratchFolder.class,
              ScratchFolder.class,
              () -> new ScratchFolder(context.path(parent).toAbsolutePath()))
          .path();
    } catch (IOException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  public Path path() {
    return beside(mark.path());
  }

  private static Path beside(Path mark) {
    return mark.resolveSibling(mark.getFileName() + ENDING);
  }

  /** Removes the folder that a temporary file marks, if there is one. */
  static void removeBeside(Path mark) throws IOException {
    Path folder = beside(mark);
    if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    // Another user could swap a link into the tree while it is being walked.
    if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user(mark))) {
      throw new AccessDeniedException(folder.toString());
    }
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** The owner of what this process creates, who in a container may have no name. */
  private static UserPrincipal user(Path neighbour) throws IOException {
    TemporaryFile probe = TemporaryFile.create(requireNonNull(neighbour.getParent()), true);
    try {
      return Files.getOwner(probe.path());
    } finally {
      probe.delete();
    }
  }

  @Override
  public void close() throws IOException {
    try {
      removeBeside(mark.path());
    } catch (IOException inUse) {
      mark.abandon(); // Windows deletes no library that is loaded.
      return;
    }
    mark.delete();
  }
}
