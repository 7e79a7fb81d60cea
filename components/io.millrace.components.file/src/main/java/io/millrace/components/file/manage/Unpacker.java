package io.millrace.components.file.manage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.RunContext;
import io.millrace.support.storage.Failures;
import io.millrace.support.storage.LocalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipException;

/** Decides where an archive's files may go, and puts them there. */
final class Unpacker {
  private static final long ALWAYS_PERMITTED_BYTES = 100L << 20;
  private static final int MOST_FILES = 1_000_000;

  private final FileUnarchive.Settings settings;
  private final RunContext context;
  private final Path folder;
  private final Set<Path> targets = new HashSet<>();
  private final byte[] buffer = new byte[1 << 16];
  private long bytesLeft;

  Unpacker(FileUnarchive.Settings settings, RunContext context) throws IOException {
    this.settings = settings;
    this.context = context;
    folder = real(context.path(settings.destination()).toAbsolutePath());
  }

  /** Fails for whatever would stop {@link #unpack} half way. */
  void inspect(Path archive) throws Exception {
    bytesLeft = Math.max(ALWAYS_PERMITTED_BYTES, Files.size(archive) * settings.maxRatio());
    read(
        archive,
        (name, modified, content) -> {
          Path target = target(name);
          LocalFile.requireFree(target, settings.replace());
          if (!targets.add(target)) {
            throw new IOException("two files would be unpacked to " + target);
          }
          if (targets.size() > MOST_FILES) {
            throw new IOException("it has more than a million files");
          }
          for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
            bytesLeft -= count;
            if (bytesLeft < 0) {
              throw new IOException(
                  "it unpacks to more than "
                      + settings.maxRatio()
                      + " times its size; raise maxRatio if that is right");
            }
          }
        });
  }

  void unpack(Path archive) throws Exception {
    read(
        archive,
        (name, modified, content) -> {
          Path target = target(name);
          LocalFile.write(target, context, null, content::transferTo);
          Files.setLastModifiedTime(target, modified);
          context.count(Help.FILES, 1);
        });
  }

  private void read(Path archive, ArchiveEntries.Visitor visitor) throws Exception {
    try {
      ArchiveEntries.read(
          archive,
          ArchiveFormat.require(settings.format(), archive.toString()),
          settings.encoding(),
          visitor);
    } catch (IOException e) {
      throw Failures.of(
          "unpack", archive.toString(), e.getCause() instanceof ZipException cause ? cause : e);
    }
  }

  private Path target(String entry) throws IOException {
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
      if (!target.startsWith(folder) || target.equals(folder)) {
        throw new IOException("its entry " + entry + " would leave the destination");
      }
      return target;
    } catch (InvalidPathException e) {
      throw new IOException("this system cannot name a file " + entry, e);
    }
  }

  /** Follows the links in the part of a path that exists. One that leads nowhere fails. */
  private static Path real(Path path) throws IOException {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        ? path.toRealPath()
        : real(requireNonNull(path.getParent())).resolve(path.getFileName()).normalize();
  }
}
