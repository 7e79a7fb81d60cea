package io.millrace.support.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps finished temporary files until their commit without a handle for each. They are named after
 * one locked file in their folder, which stands for them all.
 */
final class Shelf {
  private final Map<Path, TemporaryFile> guards = new HashMap<>();
  private long named;
  private int held;

  /** Returns a name in a folder, which no run sweeps away until it is given up. */
  Path reserve(Path folder) throws IOException {
    TemporaryFile guard = guards.get(folder);
    if (guard == null) {
      guard = TemporaryFile.create(folder, true);
      guards.put(folder, guard);
    }
    held++;
    return Leftovers.guardedBy(guard.path(), named++);
  }

  /** Gives up a name. With the last, the folders are forced to the disk, once for all renames. */
  void release() throws IOException {
    if (--held == 0) {
      for (Map.Entry<Path, TemporaryFile> guard : guards.entrySet()) {
        TemporaryFile.forceFolder(guard.getKey());
        guard.getValue().delete();
      }
      guards.clear();
    }
  }
}
