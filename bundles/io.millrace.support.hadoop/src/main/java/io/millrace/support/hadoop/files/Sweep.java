package io.millrace.support.hadoop.files;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Claim;
import io.millrace.api.JobException;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.StagingName.State;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;

/** Finishes the commits that killed runs began in a folder, and removes what else they staged. */
final class Sweep {
  private Sweep() {}

  /**
   * Never fails, since the job may not need it.
   *
   * @param own something that this user owns
   */
  static void clear(Location folder, Location own, Consumer<String> notes) {
    try {
      for (FileStatus entry : folder.entries()) {
        StagingName name = StagingName.parse(entry.getPath().getName());
        if (name != null && isAbandoned(name, entry, own)) {
          settle(new StagingFolder(folder, name, null), name, notes);
        }
      }
    } catch (IOException | JobException e) {
      notes.accept(
          "could not clear what earlier runs left in " + folder + ": " + HadoopFailures.reason(e));
    }
  }

  private static boolean isAbandoned(StagingName name, FileStatus entry, Location own)
      throws IOException {
    return name.hasClaim()
        && Claim.hasLapsed(name.token(), Instant.ofEpochMilli(entry.getModificationTime()))
        // What another user staged must not be published with this one's rights.
        && entry.getOwner().equals(requireNonNull(own.status()).getOwner());
  }

  private static void settle(StagingFolder left, StagingName name, Consumer<String> notes)
      throws IOException {
    Location folder = left.location().parent();
    FileStatus old = left.location().child(TreeMove.OLD).status();
    // An object store renames file by file, so a folder with both names was not sealed yet.
    boolean sealed =
        name.state() == State.SEALED
            && folder.child(name.in(State.FILLING).toString()).status() == null;
    List<String> staged =
        left.location().entries().stream()
            .map(entry -> entry.getPath().getName())
            .filter(entry -> !entry.equals(TreeMove.OLD))
            .toList();
    if (staged.isEmpty() || (!sealed && old == null)) {
      left.delete();
      return;
    }
    if (old == null || !old.isDirectory()) {
      mergeAsOwn(left.location());
    } else if (left.finishSwap(staged.get(0))) {
      left.delete();
    } else {
      return;
    }
    notes.accept("finished the interrupted commit of an earlier run in " + folder);
  }

  /** Two runs may find one folder at once, and only the one that renames it goes on. */
  private static void mergeAsOwn(Location left) throws IOException {
    try (Claim claim = new Claim()) {
      StagingFolder own =
          new StagingFolder(left.parent(), new StagingName(claim.token(), State.SEALED), null);
      left.moveTo(own.location(), false);
      own.merge(
          (target, file, existing) -> existing.getModificationTime() <= file.getModificationTime());
      own.delete();
    }
  }
}
