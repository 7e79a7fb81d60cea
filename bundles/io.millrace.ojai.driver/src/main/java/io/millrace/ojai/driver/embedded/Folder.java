package io.millrace.ojai.driver.embedded;

import static java.util.Objects.requireNonNull;

import io.millrace.ojai.driver.StoreBusyException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.ojai.store.exceptions.StoreException;
import org.ojai.store.exceptions.StoreNotFoundException;

/**
 * A store's folder, as all of this process's connections share it. Its tables lie in {@link
 * Segment} files that never change, and its {@link Catalog} says which of those count. So a commit
 * is one rename, readers take no lock, and a writer that dies leaves only files that nobody reads.
 *
 * <p>Callers hold this object's monitor.
 */
final class Folder implements Tables {
  private static final Map<Path, Folder> OPEN = new HashMap<>();
  private static final long POLL_MILLIS = 25;

  private final Path path;
  private final WriterLock lock;

  /** MVStore lets a process open a file only once. */
  private final Map<String, Segment> segments = new HashMap<>();

  private Catalog catalog = Catalog.EMPTY;
  private @Nullable Draft draft;
  private boolean draftIsShared;
  private int connections;

  private Folder(Path path) {
    this.path = path;
    lock = new WriterLock(path);
  }

  static Folder open(String location) {
    Path path;
    try {
      path = new File(location).getCanonicalFile().toPath();
    } catch (IOException e) {
      throw failure("open", location, e);
    }
    if (Files.exists(path) && !Files.isDirectory(path)) {
      throw new StoreException(path + " is a file, but an embedded store is a folder");
    }
    Catalog.read(path);
    synchronized (OPEN) {
      Folder folder = OPEN.computeIfAbsent(path, Folder::new);
      folder.connections++;
      return folder;
    }
  }

  void release() {
    synchronized (OPEN) {
      if (--connections == 0) {
        OPEN.remove(path);
        synchronized (this) {
          adopt(Catalog.EMPTY);
          lock.close();
        }
      }
    }
  }

  static StoreException failure(String verb, Object place, Exception e) {
    Throwable cause = e.getCause() instanceof IOException ? e.getCause() : e;
    return new StoreException("cannot " + verb + " " + place + ": " + cause, e);
  }

  Path path() {
    return path;
  }

  /** What a connection outside a transaction sees. */
  Tables visible() {
    return draft != null && draftIsShared ? draft.checkUsable() : this;
  }

  @Override
  public SortedSet<String> names() {
    refresh();
    return new TreeSet<>(catalog.tables().keySet());
  }

  @Override
  public Table table(String name) {
    refresh();
    while (true) {
      List<Segment.Stamp> stamps = catalog.tables().get(name);
      if (stamps == null) {
        throw new StoreNotFoundException(name);
      }
      try {
        return new Table(stamps.stream().map(this::segment).toList());
      } catch (StoreException e) {
        // Another process may have committed just now, and deleted the file.
        if (!refresh()) {
          throw e;
        }
      }
    }
  }

  private Segment segment(Segment.Stamp stamp) {
    return segments.computeIfAbsent(stamp.file(), file -> Segment.open(path, stamp));
  }

  /** Returns whether another process has committed since the last look. */
  private boolean refresh() {
    if (draft != null) {
      return false;
    }
    Catalog latest = Catalog.read(path);
    boolean changed = !latest.text().equals(catalog.text());
    if (changed) {
      adopt(latest);
    }
    return changed;
  }

  private void adopt(Catalog latest) {
    catalog = latest;
    Set<String> live = latest.files();
    for (String file : List.copyOf(segments.keySet())) {
      if (!live.contains(file)) {
        requireNonNull(segments.remove(file)).release();
      }
    }
  }

  /** The draft for writes outside a transaction, which every connection sees and adds to. */
  Draft sharedDraft(Duration wait, long bufferBytes) {
    return draft != null && draftIsShared
        ? draft.checkUsable()
        : startDraft(true, wait, bufferBytes);
  }

  Draft privateDraft(Duration wait, long bufferBytes) {
    return startDraft(false, wait, bufferBytes);
  }

  private Draft startDraft(boolean shared, Duration patience, long bufferBytes) {
    long start = System.nanoTime();
    while (draft != null || !lock.tryAcquire()) {
      if (draft != null && draftIsShared) {
        if (shared) {
          return draft.checkUsable();
        }
        commit(draft);
      } else if (Duration.ofNanos(System.nanoTime() - start).compareTo(patience) >= 0) {
        throw new StoreBusyException("another job or program is writing to the store " + path);
      } else {
        pause();
      }
    }
    try {
      refresh();
      if (!Catalog.existsIn(path)) {
        catalog.write(path);
      }
    } catch (RuntimeException e) {
      lock.release();
      throw e;
    }
    Segment.deleteAllBut(path, catalog.files());
    draftIsShared = shared;
    draft = new Draft(this, catalog, bufferBytes);
    return draft;
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private void pause() {
    try {
      wait(POLL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StoreException("interrupted while waiting for the store " + path, e);
    }
  }

  /** Commits a draft, unless another connection that shares it already has. */
  void commit(Draft finished) {
    if (finished != draft) {
      finished.checkUsable();
      return;
    }
    try {
      Catalog next = finished.publish();
      for (Segment segment : finished.segments()) {
        segments.computeIfAbsent(segment.stamp().file(), file -> segment.retain());
      }
      adopt(next);
    } finally {
      end(finished);
    }
  }

  /** Gives up the writer's lock, and deletes the files that no commit made count. */
  void end(Draft finished) {
    if (finished == draft) {
      draft = null;
      try {
        finished.close();
        Segment.deleteAllBut(path, Catalog.read(path).files());
      } finally {
        lock.release();
        notifyAll();
      }
    }
  }
}
