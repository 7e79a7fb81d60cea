package io.millrace.support.hadoop.files;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Claim;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * A hidden folder whose tree is to be merged into its parent's. Its name says which process owns
 * it, so that a later run can tell what a killed one left: it removes a folder that was still being
 * filled, and finishes the merge of one that was sealed.
 */
public final class StagingFolder {
  private static final String PREFIX = ".millrace-";
  private static final Pattern NAME =
      Pattern.compile(Pattern.quote(PREFIX) + "(" + Claim.TOKEN + ")(\\.tmp|\\.commit|\\.swap)");
  private static final String FILLING = ".tmp";
  private static final String SEALED = ".commit";
  private static final String SWAPPING = ".swap";

  /** Where a swap puts what it replaces. */
  private static final String OLD = ".millrace-old";

  private final Location parent;
  private final String stem;
  private @Nullable Claim claim;
  private Location location;
  private boolean partlyMerged;

  /** Decides about a staged file whose name is taken. */
  interface Clash {
    /** Returns whether the staged file replaces the existing one, or else is dropped. */
    boolean replaces(Location target, FileStatus staged, FileStatus existing) throws IOException;
  }

  private StagingFolder(Location parent, String stem, String ending) {
    this.parent = parent;
    this.stem = stem;
    location = parent.child(stem + ending);
  }

  /** Creates one in an existing folder, and deals with those that killed runs left there. */
  public static StagingFolder create(Location parent, Consumer<String> notes) throws IOException {
    Claim claim = new Claim();
    StagingFolder folder = new StagingFolder(parent, PREFIX + claim.token(), FILLING);
    folder.claim = claim;
    try {
      folder.location.createFolder();
    } catch (IOException | RuntimeException e) {
      claim.close(); // Only the answer may have been lost.
      throw e;
    }
    folder.sweep(notes);
    return folder;
  }

  /** Also true of the temporary files of Millrace's other components. */
  static boolean isNamed(String name) {
    return name.startsWith(PREFIX)
        && (name.endsWith(FILLING) || name.endsWith(SEALED) || name.endsWith(SWAPPING));
  }

  public Location location() {
    return location;
  }

  private void sweep(Consumer<String> notes) {
    try {
      for (FileStatus entry : parent.entries()) {
        String name = entry.getPath().getName();
        Matcher parts = NAME.matcher(name);
        if (parts.matches() && isAbandoned(parts.group(1), entry)) {
          String ending = parts.group(2);
          StagingFolder left = new StagingFolder(parent, PREFIX + parts.group(1), ending);
          if (ending.equals(SEALED) && !left.location.entries().isEmpty()) {
            left.merge(
                (target, staged, existing) ->
                    existing.getModificationTime() <= staged.getModificationTime());
            notes.accept("finished the interrupted commit of an earlier run in " + parent);
          }
          if (!ending.equals(SWAPPING) || left.settleSwap(notes)) {
            left.location.delete();
          }
        }
      }
    } catch (IOException e) {
      notes.accept(
          "could not clear what earlier runs left in " + parent + ": " + HadoopFailures.reason(e));
    }
  }

  /** Finishes a swap that was cut between its two renames. Returns whether the rest may go. */
  private boolean settleSwap(Consumer<String> notes) throws IOException {
    if (location.child(OLD).status() != null) {
      for (FileStatus entry : location.entries()) {
        String name = entry.getPath().getName();
        if (!name.equals(OLD)) {
          if (moveIfFree(location.child(name), parent.child(name)) != null) {
            return false;
          }
          notes.accept("finished the interrupted commit of an earlier run in " + parent);
        }
      }
    }
    return true;
  }

  /** Refuses a folder that is missing only because another run is replacing it, or was. */
  void refuseUnfinishedSwap(String name) throws IOException {
    for (FileStatus entry : parent.entries()) {
      Location other = parent.child(entry.getPath().getName());
      if (isNamed(other.name())
          && other.name().endsWith(SWAPPING)
          && other.child(OLD).status() != null
          && other.child(name).status() != null) {
        throw new IOException(
            String.format(
                "another run is replacing it; if that run has died, rename %s to %s",
                other.child(name), parent.child(name)));
      }
    }
  }

  private boolean isAbandoned(String token, FileStatus entry) throws IOException {
    boolean ended = Claim.hasLapsed(token, Instant.ofEpochMilli(entry.getModificationTime()));
    // What another user staged must not be published with this one's rights.
    return ended && entry.getOwner().equals(requireNonNull(location.status()).getOwner());
  }

  /** Marks the tree as whole, so that it reaches its place even if this process is killed. */
  void seal() throws IOException {
    rename(SEALED);
  }

  private void rename(String ending) throws IOException {
    Location renamed = parent.child(stem + ending);
    location.moveTo(renamed, false);
    location = renamed;
  }

  /** Puts one of its folders in the place of the parent's, and keeps that until it is deleted. */
  void swap(String name) throws IOException {
    rename(SWAPPING);
    partlyMerged = true;
    try {
      parent.child(name).moveTo(location.child(OLD), false);
    } catch (AccessControlException | AccessDeniedException refused) {
      partlyMerged = false;
      throw refused;
    }
    location.child(name).moveTo(parent.child(name), false);
  }

  /** Moves the tree into the parent. A folder that is new there appears with all its files. */
  void merge(Clash clash) throws IOException {
    merge(location, parent, clash);
  }

  private void merge(Location from, Location into, Clash clash) throws IOException {
    for (FileStatus staged : from.entries()) {
      String name = staged.getPath().getName();
      Location source = from.child(name);
      Location target = into.child(name);
      FileStatus existing = moveIfFree(source, target);
      if (existing == null) {
        partlyMerged = true;
      } else if (existing.isDirectory() != staged.isDirectory()) {
        throw new IOException(target + " is a " + (existing.isDirectory() ? "folder" : "file"));
      } else if (staged.isDirectory()) {
        merge(source, target, clash);
      } else if (clash.replaces(target, staged, existing)) {
        source.moveTo(target, true);
        partlyMerged = true;
      }
    }
  }

  /** Returns null after the move, or else what is in the way. */
  private static @Nullable FileStatus moveIfFree(Location source, Location target)
      throws IOException {
    FileStatus existing = target.status();
    if (existing == null) {
      try {
        source.moveTo(target, false);
      } catch (FileAlreadyExistsException e) {
        // Another job has just made the same folder.
        return requireNonNull(target.status());
      }
    }
    return existing;
  }

  boolean isPartlyMerged() {
    return partlyMerged;
  }

  public void delete() throws IOException {
    release();
    location.delete();
  }

  /** Leaves the folder to a later run. */
  void release() {
    requireNonNull(claim).close();
  }
}
