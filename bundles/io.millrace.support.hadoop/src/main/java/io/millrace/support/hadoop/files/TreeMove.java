package io.millrace.support.hadoop.files;

import io.millrace.support.hadoop.Location;
import java.io.IOException;
import java.util.Comparator;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * Merges a staged tree into a folder. Where renames are atomic, a new folder appears with all its
 * files and a replaced file is never missing. Elsewhere the files go one by one.
 */
final class TreeMove {
  /** The name in a staging folder of what is being replaced. */
  static final String OLD = ".millrace-old";

  /** Readers take a name such as _SUCCESS for a sign that the rest is there. */
  private static final Comparator<FileStatus> MARKERS_LAST =
      Comparator.comparing(entry -> entry.getPath().getName().startsWith("_"));

  private final Location aside;
  private final boolean atomic;
  private final Clash clash;
  private boolean begun;

  /** Decides about a staged file whose name is taken. */
  interface Clash {
    /** Returns whether the staged file replaces the existing one, or else is dropped. */
    boolean replaces(Location target, FileStatus staged, FileStatus existing) throws IOException;
  }

  TreeMove(Location staging, Clash clash) throws IOException {
    aside = staging.child(OLD);
    atomic = staging.renamesAtomically();
    this.clash = clash;
  }

  /** Whether the target has changed. */
  boolean hasBegun() {
    return begun;
  }

  void merge(Location from, Location into) throws IOException {
    for (FileStatus staged : from.entries().stream().sorted(MARKERS_LAST).toList()) {
      String name = staged.getPath().getName();
      if (!from.child(name).equals(aside)) {
        move(from.child(name), staged, into.child(name));
      }
    }
  }

  private void move(Location source, FileStatus staged, Location target) throws IOException {
    if (staged.isDirectory() && !atomic) {
      target.createFolder();
    }
    FileStatus existing = moveIfFree(source, target);
    if (existing == null) {
      begun = true;
    } else if (existing.isDirectory() != staged.isDirectory()) {
      throw new IOException(target + " is a " + (existing.isDirectory() ? "folder" : "file"));
    } else if (staged.isDirectory()) {
      merge(source, target);
    } else if (clash.replaces(target, staged, existing)) {
      replace(source, target);
    }
  }

  private void replace(Location source, Location target) throws IOException {
    if (atomic) {
      source.moveTo(target, true);
      begun = true;
      return;
    }
    boolean before = begun;
    aside.delete();
    begun = true;
    try {
      target.moveTo(aside, false);
      source.moveTo(target, false);
    } catch (IOException e) {
      if (target.status() == null) {
        aside.moveTo(target, false);
      }
      begun = before || source.status() == null || aside.status() != null;
      throw e;
    }
  }

  /** Returns null after the move, or else what is in the way. */
  static @Nullable FileStatus moveIfFree(Location source, Location target) throws IOException {
    FileStatus existing = target.status();
    if (existing == null) {
      try {
        source.moveTo(target, false);
      } catch (FileAlreadyExistsException justCreated) {
        return moveIfFree(source, target);
      }
    }
    return existing;
  }
}
