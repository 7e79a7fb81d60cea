package io.millrace.support.hadoop.files;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Transaction;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.StagingName.State;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.SocketException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * Files for one directory, which are written under a hidden folder and renamed at the commit.
 * Threads may create and write files at the same time. Every failure is a {@link JobException}.
 */
public final class StagedFiles implements Transaction {
  private final Location directory;
  private final Consumer<String> notes;
  private final StagingFolder staging;

  /** The directory's path from the nearest one that exists, which holds the staging folder. */
  private final String missing;

  private final Map<Location, NewFile> files = new ConcurrentHashMap<>();
  private final boolean replacing;
  private final Set<String> subfolders = new HashSet<>();
  private @Nullable Runnable check;
  private boolean mustBeEmpty;
  private boolean leftToNextRun;

  public StagedFiles(Location directory, Consumer<String> notes) {
    this(directory, notes, false);
  }

  /** Files that take the place of all that the directory holds. */
  public static StagedFiles replacing(Location directory, Consumer<String> notes) {
    return new StagedFiles(directory, notes, true);
  }

  private StagedFiles(Location directory, Consumer<String> notes, boolean replacing) {
    this.replacing = replacing;
    this.directory = directory;
    this.notes = notes;
    try {
      Location existing = directory;
      StringBuilder below = new StringBuilder();
      FileStatus status = existing.status();
      if (replacing && status != null && status.isDirectory()) {
        status = null;
      }
      for (; status == null && !existing.path().isRoot(); status = existing.status()) {
        below.insert(0, existing.name() + "/");
        existing = existing.parent();
      }
      if (status != null && !status.isDirectory()) {
        throw new IOException(existing + " is a file, not a folder");
      }
      missing = below.toString();
      staging = StagingFolder.create(existing, notes);
    } catch (IOException | IllegalArgumentException e) {
      throw HadoopFailures.of("write to", directory, e);
    }
    try {
      if (!missing.isEmpty()) {
        staging.refuseUnfinishedSwap(missing.substring(0, missing.indexOf('/')));
      }
      FileStatus replaced = replacing ? directory.status() : null;
      if (replaced != null) {
        Sweep.clear(directory, staging.location(), notes);
        protectLike(replaced);
      }
    } catch (IOException | JobException e) {
      abort();
      throw e instanceof JobException worded ? worded : HadoopFailures.of("write to", directory, e);
    }
  }

  /** Whoever could not read the old directory must not be able to read its successor. */
  private void protectLike(FileStatus replaced) throws IOException {
    Location successor = staging.location().child(directory.name());
    successor.createFolder();
    if (replaced.isEncrypted() && !requireNonNull(successor.status()).isEncrypted()) {
      throw new IOException(
          "it is an encryption zone, and a new directory would not be; write to one inside it");
    }
    FolderPolicies.copy(directory, successor, notes);
    AccessRights.copy(directory, replaced, successor);
  }

  /** Refuses a directory that holds files, now and again just before the commit. */
  public void requireEmpty() {
    mustBeEmpty = true;
    for (StoredFile file : Listing.files(directory, Listing.Scope.EVERYTHING)) {
      if (!files.containsKey(file.location())) {
        throw new JobException(
            String.format(
                "%s already holds files, such as %s; set appendMode: true to write beside them, or"
                    + " choose another outputDirectory",
                directory, file.relativeName()));
      }
    }
  }

  /** Returns the file that has this name now, if the rule permits one. */
  public @Nullable FileStatus existing(String name, OnDuplicate rule) {
    return NewFile.existing(directory.child(name), rule);
  }

  /**
   * Starts a file. Closing the stream is optional.
   *
   * @param name its path from the directory
   * @param hidden if false, a file that replaces none is written under its final name at once
   */
  public OutputStream create(String name, OnDuplicate rule, boolean hidden) {
    Location target = directory.child(name);
    if (files.containsKey(target)) {
      throw new JobException("the job writes " + target + " twice; give each file its own name");
    }
    if (name.equals(TreeMove.OLD) || name.startsWith(TreeMove.OLD + "/")) {
      throw new JobException("cannot write " + target + ": Millrace uses that name itself");
    }
    FileStatus old = existing(name, rule);
    Location staged = hidden || old != null ? staging.location().child(missing + name) : target;
    if (missing.isEmpty() && !staged.equals(target)) {
      resembleSubfolders(name);
    }
    NewFile file = new NewFile(staged, target, rule, old);
    files.put(target, file);

    return file;
  }

  /** A new file gets its group and ACL from the folder that it is created in. */
  private synchronized void resembleSubfolders(String name) {
    for (int end = name.indexOf('/'); end > 0; end = name.indexOf('/', end + 1)) {
      String relative = name.substring(0, end);
      Location subfolder = directory.child(relative);
      try {
        FileStatus status = subfolders.add(relative) ? subfolder.status() : null;
        if (status != null && status.isDirectory()) {
          Location staged = staging.location().child(relative);
          staged.createFolder();
          AccessRights.copy(subfolder, status, staged);
        }
      } catch (IOException e) {
        throw HadoopFailures.of("write to", subfolder, e);
      }
    }
  }

  /** Opens what has been written to a file so far. */
  public InputStream readBack(String name) throws IOException {
    return requireNonNull(files.get(directory.child(name))).readBack();
  }

  @Override
  public void prepare() {
    files.values().forEach(NewFile::close);
    if (mustBeEmpty) {
      requireEmpty();
    }
    files.values().forEach(NewFile::prepare);
  }

  /** The files that {@link OnDuplicate#SKIP} has dropped, once they are prepared. */
  public long skipped() {
    return files.values().stream().filter(NewFile::isSkipped).count();
  }

  /** The stored size of the others. */
  public long bytes() {
    return files.values().stream().filter(file -> !file.isSkipped()).mapToLong(NewFile::size).sum();
  }

  /** Makes the commit fail unless a check passes while no other run can change the same files. */
  public void commitOnlyIf(Runnable check) {
    this.check = check;
  }

  @Override
  public void commit() {
    try {
      if (replacing && missing.equals(directory.name() + "/") && directory.status() != null) {
        staging.swap(directory.name());
      } else {
        merge();
      }
    } catch (IOException | JobException e) {
      throw commitFailure(e);
    }
    try {
      staging.delete();
    } catch (IOException e) {
      notes.accept("could not remove " + staging.location() + ": " + HadoopFailures.reason(e));
    }
  }

  private void merge() throws IOException {
    boolean atomic = staging.location().renamesAtomically();
    boolean contested = !atomic || check != null;
    State state = files.size() > 1 ? State.SEALED : contested ? State.SWAPPING : State.FILLING;
    if (!missing.isEmpty()
        && (contested || directory.status() != null)
        && staging.location().child(missing).status() != null) {
      staging.enter(missing, state);
      if (replacing && !staging.isAlone()) {
        throw createdMeanwhile();
      }
    } else {
      staging.become(state);
    }
    if (contested) {
      staging.refuseRivals(files.keySet());
    }
    if (check != null) {
      check.run();
    }
    staging.merge(
        (target, staged, existing) -> {
          if (replacing) {
            throw createdMeanwhile();
          }
          NewFile.existing(target, requireNonNull(files.get(target)).rule());
          return true;
        });
  }

  private static IOException createdMeanwhile() {
    return new IOException("something else has just created it; run the job again");
  }

  private JobException commitFailure(Exception failure) {
    String message = "cannot write to " + directory + ": " + HadoopFailures.reason(failure);
    leftToNextRun = staging.isPartlyMerged();
    if (leftToNextRun) {
      message +=
          "; some of the files are in place, and the next run that writes there moves the rest";
    }
    boolean answerLost =
        failure instanceof SocketException
            || failure instanceof EOFException
            || failure instanceof InterruptedIOException;
    return answerLost ? new OutcomeUnknown(message, failure) : new JobException(message, failure);
  }

  @Override
  public void abort() {
    try {
      if (leftToNextRun) {
        staging.release();
        return;
      }
      staging.delete();
      for (NewFile file : files.values()) {
        file.deleteIfVisible();
      }
    } catch (IOException e) {
      throw HadoopFailures.of("clean up", directory, e);
    } finally {
      files.values().forEach(NewFile::drop);
    }
  }

  @Override
  public String toString() {
    return directory.toString();
  }
}
