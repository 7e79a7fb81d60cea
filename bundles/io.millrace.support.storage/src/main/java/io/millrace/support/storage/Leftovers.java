package io.millrace.support.storage;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Names temporary files, and removes those of runs that were killed. A run locks its own, and the
 * operating system drops that lock however the process ends.
 */
final class Leftovers {
  private static final String PREFIX = ".millrace-";
  private static final String SUFFIX = ".tmp";
  private static final char GUARDED = '+';

  /** This process's own. Merely opening and closing one of them would drop its lock. */
  private static final Set<String> IN_USE = ConcurrentHashMap.newKeySet();

  private final Set<Path> swept = ConcurrentHashMap.newKeySet();

  static boolean isTemporary(String fileName) {
    return fileName.startsWith(PREFIX) && fileName.endsWith(SUFFIX);
  }

  static Path reserve(Path folder) {
    String name = PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX;
    IN_USE.add(name);
    return folder.resolve(name);
  }

  /** A name for a file without a lock of its own, which is kept for as long as another exists. */
  static Path guardedBy(Path guard, long number) {
    return guard.resolveSibling(guard.getFileName().toString() + GUARDED + number + SUFFIX);
  }

  static void release(Path temporary) {
    IN_USE.remove(temporary.getFileName().toString());
  }

  /** Clears a folder, the first time that this run asks. */
  void sweep(Path folder) {
    String[] names = swept.add(folder) ? folder.toFile().list() : null;
    List<String> guarded = new ArrayList<>();
    for (String name : requireNonNullElse(names, new String[0])) {
      if (isTemporary(name) && name.indexOf(GUARDED) > 0) {
        guarded.add(name);
      } else if (isTemporary(name) && !IN_USE.contains(name)) {
        removeIfAbandoned(folder.resolve(name));
      }
    }
    for (String name : guarded) {
      if (Files.notExists(folder.resolve(name.substring(0, name.indexOf(GUARDED))))) {
        folder.resolve(name).toFile().delete(); // If it stays, it harms nothing.
      }
    }
  }

  private static void removeIfAbandoned(Path file) {
    try (FileChannel channel =
        FileChannel.open(
            file, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      if (channel.tryLock() != null) {
        Addition.undoIfTorn(file, channel);
        ScratchFolder.removeBeside(file);
        ScratchFiles.removeListed(file, channel);
        Files.delete(file);
      }
    } catch (IOException | OverlappingFileLockException e) {
      // Another user's, or another run is removing it. It harms nothing.
      return;
    }
  }
}
