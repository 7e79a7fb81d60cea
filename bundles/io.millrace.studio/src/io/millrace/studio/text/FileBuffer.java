package io.millrace.studio.text;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.studio.ui.Listeners;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.text.undo.DocumentUndoManagerRegistry;
import org.eclipse.text.undo.IDocumentUndoManager;
import org.jspecify.annotations.Nullable;

/**
 * The text of an open file, with its one undo history. It follows the file on disk, and reads and
 * writes it on a thread of its own. Its methods are for the UI thread.
 */
public final class FileBuffer {
  private static final int UNDO_LIMIT = 1000;
  private static final int POLL_MILLIS = 400;
  private static final ScheduledExecutorService DISK =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread thread = new Thread(work, "Millrace files");
            thread.setDaemon(true);
            return thread;
          });

  /** Something about the file that the user should know or decide. */
  public enum Notice {
    NONE,
    /** The file changed on disk while there were unsaved changes here. */
    CONFLICT,
    DELETED,
    /** The unsaved changes are those of a studio that was killed. */
    RECOVERED,
    /** See {@link #failure}. */
    UNREADABLE
  }

  private final Path file;
  private final Recovery recovery;
  private final Document document = new Document();
  private final IDocumentUndoManager history;
  private final Listeners textListeners = new Listeners();
  private final Listeners stateListeners = new Listeners();
  private final AtomicReference<Optional<String>> toKeep = new AtomicReference<>();
  private final ScheduledFuture<?> polling;

  private @Nullable String onDisk;
  private Notice notice = Notice.NONE;
  private String failure = "";
  private boolean closed;

  /** What the file looked like when it was last read or written. The disk thread's alone. */
  private String stamp = "unread";

  public FileBuffer(Path file) {
    this.file = file;
    recovery = new Recovery(file);
    DocumentUndoManagerRegistry.connect(document);
    history = DocumentUndoManagerRegistry.getDocumentUndoManager(document);
    history.connect(this);
    history.setMaximalUndoLevel(UNDO_LIMIT);
    document.addDocumentListener(
        new IDocumentListener() {
          @Override
          public void documentAboutToBeChanged(DocumentEvent event) {}

          @Override
          public void documentChanged(DocumentEvent event) {
            textListeners.fire();
            changed();
          }
        });
    polling = DISK.scheduleWithFixedDelay(this::poll, 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
  }

  public Path file() {
    return file;
  }

  public IDocument document() {
    return document;
  }

  public String text() {
    return document.get();
  }

  public boolean isLoaded() {
    return onDisk != null;
  }

  public boolean isDirty() {
    return onDisk != null && (notice == Notice.DELETED || !onDisk.equals(text()));
  }

  public Notice notice() {
    return notice;
  }

  public String failure() {
    return failure;
  }

  public Listeners textListeners() {
    return textListeners;
  }

  /** Told whenever {@link #isLoaded}, {@link #isDirty} or {@link #notice} may have changed. */
  public Listeners stateListeners() {
    return stateListeners;
  }

  /** Changes what differs between the text and {@code changed}, as one step of undo. */
  public void replace(String changed) {
    String text = text();
    if (changed.equals(text)) {
      return;
    }
    int shorter = Math.min(text.length(), changed.length());
    int start = 0;
    while (start < shorter && text.charAt(start) == changed.charAt(start)) {
      start++;
    }
    int end = 0;
    while (end < shorter - start
        && text.charAt(text.length() - 1 - end) == changed.charAt(changed.length() - 1 - end)) {
      end++;
    }
    // Whole lines, because a text widget refuses a change that splits a CR LF or a surrogate pair.
    start = text.lastIndexOf('\n', start - 1) + 1;
    int lineEnd = text.indexOf('\n', text.length() - end);
    end = lineEnd < 0 ? 0 : text.length() - lineEnd - 1;
    history.commit();
    history.beginCompoundChange();
    try {
      document.replace(
          start, text.length() - start - end, changed.substring(start, changed.length() - end));
    } catch (BadLocationException e) {
      throw new IllegalStateException(e);
    } finally {
      history.endCompoundChange();
    }
  }

  public boolean canUndo() {
    return history.undoable();
  }

  public boolean canRedo() {
    return history.redoable();
  }

  public void undo() {
    try {
      if (history.undoable()) {
        history.undo();
      }
    } catch (ExecutionException e) {
      Ui.log("Cannot undo", e);
    }
  }

  public void redo() {
    try {
      if (history.redoable()) {
        history.redo();
      }
    } catch (ExecutionException e) {
      Ui.log("Cannot redo", e);
    }
  }

  /** Writes the text, unless the file has changed unseen since it was last read. */
  public CompletableFuture<Void> save() {
    CompletableFuture<Void> saved = new CompletableFuture<>();
    String text = text();
    String expected = onDisk;
    DISK.execute(
        () -> {
          try {
            String found = Files.exists(file) ? TextFiles.read(file) : text;
            if (!found.equals(expected) && !found.equals(text)) {
              throw new IOException(
                  file
                      + " has just been changed by another program. Your changes are still in the editor.");
            }
            TextFiles.write(file, text);
            Ui.later(
                () -> {
                  onDisk = text;
                  announce(Notice.NONE);
                  saved.complete(null);
                });
          } catch (IOException e) {
            Ui.later(() -> saved.completeExceptionally(e));
          }
        });
    return saved;
  }

  /** Goes back to the text on disk. Undo brings the changes back. */
  public void revert() {
    replace(requireNonNull(onDisk));
    announce(Notice.NONE);
  }

  public void dismissNotice() {
    announce(Notice.NONE);
  }

  /** Stops following the file. The user has saved or refused to, so no copy is kept. */
  public void close() {
    closed = true;
    polling.cancel(false);
    if (isLoaded()) {
      toKeep.set(Optional.empty());
      DISK.execute(this::updateRecovery);
    }
    history.disconnect(this);
    DocumentUndoManagerRegistry.disconnect(document);
  }

  /** Waits until all that was to be written has been. For when the workbench has closed. */
  public static void finishWriting() {
    CompletableFuture.runAsync(() -> {}, DISK).join();
  }

  private void announce(Notice news) {
    notice = news;
    changed();
  }

  private void changed() {
    if (isLoaded() && !closed) {
      toKeep.set(isDirty() ? Optional.of(text()) : Optional.empty());
    }
    stateListeners.fire();
  }

  private void poll() {
    updateRecovery();
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      if (restamp(now.lastModifiedTime() + " " + now.size() + " " + now.fileKey())) {
        String text = TextFiles.read(file);
        String unsaved = recovery.find();
        Ui.later(() -> read(text, unsaved));
      }
    } catch (NoSuchFileException e) {
      if (restamp("absent")) {
        Ui.later(() -> failed(isLoaded() ? Notice.DELETED : Notice.UNREADABLE, e));
      }
    } catch (IOException e) {
      Ui.later(() -> failed(Notice.UNREADABLE, e));
    }
  }

  private boolean restamp(String now) {
    boolean differs = !now.equals(stamp);
    stamp = now;
    return differs;
  }

  private void updateRecovery() {
    Optional<String> unsaved = toKeep.getAndSet(null);
    try {
      if (unsaved != null && unsaved.isPresent()) {
        recovery.keep(unsaved.get());
      } else if (unsaved != null) {
        recovery.discard();
      }
    } catch (IOException e) {
      Ui.log("Cannot keep a copy of the unsaved changes to " + file, e);
    }
  }

  private void failed(Notice kind, IOException cause) {
    failure = Ui.describe(cause);
    announce(kind);
  }

  private void read(String text, @Nullable String unsaved) {
    if (closed) {
      return;
    }
    String before = onDisk;
    onDisk = text;
    if (before == null) {
      document.set(text);
      history.reset();
      replace(requireNonNullElse(unsaved, text));
      announce(text().equals(text) ? Notice.NONE : Notice.RECOVERED);
    } else if (text().equals(text) || (text().equals(before) && notice != Notice.CONFLICT)) {
      replace(text);
      announce(Notice.NONE);
    } else if (!text.equals(before)) {
      announce(Notice.CONFLICT);
    } else if (notice == Notice.DELETED || notice == Notice.UNREADABLE) {
      announce(Notice.NONE);
    }
  }
}
