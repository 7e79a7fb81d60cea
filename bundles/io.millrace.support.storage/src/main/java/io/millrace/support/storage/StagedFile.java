package io.millrace.support.storage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A file's next content. It is written beside the file and renamed over it at the commit, so a
 * reader sees all of the old content or all of the new. A device or pipe cannot be replaced, and is
 * sent the content at the commit.
 *
 * <p>Copying the old content for every turn of a loop would take quadratic time, so all but a
 * process's first append to a large file are an {@link Addition}.
 */
final class StagedFile extends OutputFile {
  private static final int MOST_LINKS = 40;
  private static final int LARGEST_ALWAYS_COPIED = 64 << 10;

  private static final String CHANGED =
      "something else changed it while this job was %s; run the job again";

  private final String name;
  private final Path target;
  private final boolean device;
  private final Deque<Path> createdFolders = new ArrayDeque<>();
  private final TemporaryFile temporary;

  private @Nullable String appendedTo;
  private boolean begun;
  private boolean appending;
  private long size;

  /** The bytes that stay in the file, before those of the temporary one. */
  private long kept;

  private @Nullable Object format;
  private @Nullable Object formatBefore;

  StagedFile(String name, Path target, Leftovers leftovers) throws IOException {
    this.name = name;
    this.target = target;
    if (Files.isDirectory(target) || name.endsWith("/")) {
      throw new JobException("cannot write " + name + ": it is a folder; add a file name");
    }
    boolean exists = Files.exists(target);
    if (exists && !Files.isWritable(target)) {
      throw new JobException("cannot write " + name + ": the file is read-only");
    }
    device = exists && !Files.isRegularFile(target);
    Path folder =
        device ? Path.of(System.getProperty("java.io.tmpdir")) : requireNonNull(target.getParent());
    try {
      createFolders(folder);
      leftovers.sweep(folder);
      temporary = TemporaryFile.create(folder, exists);
    } catch (IOException e) {
      removeFolders();
      throw Failures.of("write", name, e);
    }
  }

  /** Where a path leads through all symbolic links, whether or not the file exists. */
  static Path resolve(Path path) throws IOException {
    Path file = path.toAbsolutePath();
    if (Files.exists(file)) {
      return Files.isRegularFile(file) || Files.isDirectory(file) ? file.toRealPath() : file;
    }
    for (int links = 0; Files.isSymbolicLink(file); links++) {
      if (links == MOST_LINKS) {
        throw new IOException("its symbolic links form a loop");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    Path parent = file.getParent();
    return parent == null ? file : resolve(parent).resolve(file.getFileName()).normalize();
  }

  private void createFolders(Path folder) throws IOException {
    for (Path missing = folder; missing != null && Files.notExists(missing); ) {
      createdFolders.add(missing);
      missing = missing.getParent();
    }
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  private void removeFolders() {
    for (Path folder : createdFolders) {
      // Fails, as it should, if anything else has been put there.
      if (!folder.toFile().delete()) {
        return;
      }
    }
  }

  @Override
  public OutputStream begin(boolean append) throws IOException {
    OutputStream out = new Appender();
    if (!begun && append && !device) {
      appending = true;
      appendedTo = version();
      RecentFiles.Left left = RecentFiles.find(target, appendedTo);
      long old = Files.exists(target) ? Files.size(target) : 0;
      if (left != null && old > LARGEST_ALWAYS_COPIED) {
        kept = old;
        format = left.format();
      } else if (old > 0) {
        copyOld(out);
      }
    }
    formatBefore = format;
    format = null;
    begun = true;
    return out;
  }

  private void copyOld(OutputStream out) {
    try (InputStream old = Files.newInputStream(target)) {
      byte[] buffer = new byte[1 << 18];
      for (int count = old.read(buffer); count >= 0; count = old.read(buffer)) {
        out.write(buffer, 0, count);
      }
    } catch (IOException e) {
      throw Failures.of("read", name, e);
    }
  }

  @Override
  public boolean continues(Object own) {
    format = own;
    return own.equals(formatBefore);
  }

  /** Takes another file's permissions, unless it replaces a file, whose own are kept. */
  void resemble(Path other) throws IOException {
    temporary.resemble(other);
  }

  /** Narrows a new file's permissions to a Unix mode's, and lets those run it whom that lets. */
  void permit(int mode) throws IOException {
    if (TemporaryFile.isPosix(temporary.path())) {
      int usual = (Integer) Files.getAttribute(temporary.path(), "unix:mode") & 0666;
      int most = usual | (usual & 0444) >> 2;
      Files.setAttribute(temporary.path(), "unix:mode", (mode | 0600) & most);
    }
  }

  @Override
  public @Nullable InputFile content() {
    return kept + size == 0 ? null : new InputFile(name, this::read, kept + size, true);
  }

  private InputStream read() throws IOException {
    return kept == 0
        ? temporary.read()
        : new SequenceInputStream(Files.newInputStream(target), temporary.read());
  }

  @Override
  public void requireUnchanged() throws IOException {
    appendedTo = version();
  }

  private String version() throws IOException {
    if (!Files.exists(target)) {
      return "";
    }
    BasicFileAttributes file = Files.readAttributes(target, BasicFileAttributes.class);
    return file.fileKey() + " " + file.size() + " " + file.lastModifiedTime();
  }

  /** Closes a file that is complete, but whose commit is yet to come. */
  void putOn(Shelf shelf) throws InterruptedException {
    try {
      if (!device) {
        temporary.putOn(shelf);
      }
    } catch (IOException e) {
      throw Failures.of("write", name, e);
    }
  }

  private IOException changed() {
    return new IOException(CHANGED.formatted(appending ? "appending" : "writing"));
  }

  @Override
  public void prepare() throws InterruptedException {
    if (device || !begun) {
      return;
    }
    try {
      if (Files.exists(target)) {
        temporary.resemble(target);
      }
      if (kept > 0) {
        byte[] trailer = new Addition(target, kept, size).trailer(temporary.path());
        temporary.write(trailer, 0, trailer.length);
      }
      temporary.force();
      checkUnchanged();
    } catch (IOException e) {
      throw Failures.of("write", name, e);
    }
  }

  private void checkUnchanged() throws IOException {
    if (appendedTo != null && !appendedTo.equals(version())) {
      throw changed();
    }
  }

  @Override
  public void commit() throws InterruptedException {
    try {
      if (!begun) {
        abort();
      } else if (device) {
        try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
          temporary.read().transferTo(out);
        }
        temporary.delete();
      } else if (appendedTo == null) {
        temporary.moveTo(target);
      } else {
        commitOnWhatWasRead();
      }
    } catch (IOException e) {
      throw Failures.of("write", name, e);
    }
  }

  private void commitOnWhatWasRead() throws IOException, InterruptedException {
    try (CommitTurn turn = CommitTurn.await(target)) {
      checkUnchanged();
      if (kept > 0) {
        new Addition(target, kept, size).apply(temporary.read());
        temporary.delete();
      } else if (!"".equals(appendedTo)) {
        temporary.moveTo(target);
      } else if (!temporary.moveToFree(target)) {
        throw changed();
      }
      RecentFiles.remember(target, new RecentFiles.Left(version(), format));
    }
  }

  @Override
  public void abort() throws IOException {
    temporary.delete();
    removeFolders();
  }

  @Override
  public String toString() {
    return name;
  }

  private final class Appender extends OutputStream {
    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      try {
        temporary.write(bytes, start, length);
        size += length;
      } catch (IOException e) {
        throw Failures.of("write", name, e);
      }
    }
  }
}
