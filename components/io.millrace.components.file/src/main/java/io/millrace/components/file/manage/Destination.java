package io.millrace.components.file.manage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.RunContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The folder that archives are unpacked into: where an entry may go, and the folders made for it.
 */
final class Destination {
  private final FileUnarchive.Settings settings;
  private final Path folder;
  private final Deque<Path> created = new ArrayDeque<>();

  Destination(FileUnarchive.Settings settings, RunContext context) throws IOException {
    this.settings = settings;
    folder = real(context.path(settings.destination()).toAbsolutePath());
  }

  Path ofFile(String entry) throws IOException {
    Path target = inside(entry);
    if (target.equals(folder)) {
      throw leaving(entry);
    }
    return target;
  }

  /** Creates the folder of an entry unless it exists, with at most the entry's permissions. */
  void createFolder(ArchiveEntries.Entry entry) throws IOException {
    if (!settings.flatten()) {
      Path target = inside(entry.name());
      if (create(target) && target.getFileSystem().supportedFileAttributeViews().contains("unix")) {
        Files.setAttribute(
            target,
            "unix:mode",
            (Integer) Files.getAttribute(target, "unix:mode") & (entry.mode() | 07700));
      }
    }
  }

  /** Returns whether it was missing. */
  boolean create(Path directory) throws IOException {
    if (Files.isDirectory(directory)) {
      return false;
    }
    create(requireNonNull(directory.getParent()));
    // Another run may be making it too.
    created.push(Files.createDirectories(directory));
    return true;
  }

  /** Removes those of the created folders that are empty. */
  void removeCreated() {
    created.forEach(directory -> directory.toFile().delete());
  }

  private Path inside(String entry) throws IOException {
    // The library writes a question mark for each byte that it cannot decode.
    if (entry.contains("?") || entry.contains("\uFFFD")) {
      throw new IOException(
          "the name "
              + entry
              + " is not in "
              + settings.encoding()
              + "; set encoding, such as IBM437 for an archive from Windows");
    }
    String name = entry.replace('\\', '/');
    try {
      Path target =
          real(
              folder
                  .resolve(settings.flatten() ? name.substring(name.lastIndexOf('/') + 1) : name)
                  .normalize());
      // Some programs give an archive's top an entry of its own.
      if (name.equals("/")) {
        return folder;
      }
      if (!target.startsWith(folder)) {
        throw leaving(entry);
      }
      return target;
    } catch (InvalidPathException e) {
      throw new IOException("this system cannot name a file " + entry, e);
    }
  }

  private static IOException leaving(String entry) {
    return new IOException("its entry " + entry + " would leave the destination");
  }

  /** Follows the links in the part of a path that exists. One that leads nowhere fails. */
  private static Path real(Path path) throws IOException {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        ? path.toRealPath()
        : real(requireNonNull(path.getParent())).resolve(path.getFileName()).normalize();
  }
}
