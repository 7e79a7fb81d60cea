package io.millrace.support.storage;

import static java.util.Objects.requireNonNull;

import io.millrace.support.text.io.BulkStream;
import io.millrace.support.text.io.Posix;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A locked file that is either moved into place or deleted. */
final class TemporaryFile {
  /** Once this much is written, the disk starts on it, so that little is left at the commit. */
  private static final long WRITE_BEHIND = 16 << 20;

  /** The JDK copies each write through a native buffer of its size, and keeps that. */
  private static final int LARGEST_WRITE = 1 << 20;

  private final FileChannel channel;
  private Path path;
  private @Nullable Shelf shelf;
  private long unforced;
  private @Nullable Thread forcing;
  private volatile @Nullable IOException forceFailure;

  private TemporaryFile(Path path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  /**
   * Creates one in a folder.
   *
   * @param secret whether only its owner may read it for now
   */
  static TemporaryFile create(Path folder, boolean secret) throws IOException {
    Set<OpenOption> options =
        Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
    FileAttribute<?>[] attributes =
        secret ? ownerOnly(folder, "rw-------") : new FileAttribute<?>[0];
    while (true) {
      Path path = Leftovers.reserve(folder);
      TemporaryFile file = new TemporaryFile(path, FileChannel.open(path, options, attributes));
      if (file.lock()) {
        return file;
      }
      file.delete();
    }
  }

  /** Permissions for something new in a folder, where its file system has them. */
  static FileAttribute<?>[] ownerOnly(Path folder, String permissions) {
    return isPosix(folder)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Returns false if another run took the file for a leftover before it was locked. */
  private boolean lock() {
    try {
      return tryLock(channel) && Files.exists(path);
    } catch (IOException e) {
      // This file system has no locks, so no run removes anything from it.
      return true;
    }
  }

  /** Locks a byte beyond any content, since on Windows a lock keeps readers out. */
  static boolean tryLock(FileChannel file) throws IOException {
    return file.tryLock(Long.MAX_VALUE - 1, 1, false) != null;
  }

  Path path() {
    return path;
  }

  /** Reads the content through this channel, since closing any other would drop the lock. */
  InputStream read() {
    return new BulkStream() {
      private long position;

      @Override
      public int read(byte[] into, int start, int length) throws IOException {
        int count = channel.read(ByteBuffer.wrap(into, start, length), position);
        position += Math.max(0, count);
        return count;
      }
    };
  }

  void write(byte[] bytes, int start, int length) throws IOException {
    for (int done = 0; done < length; ) {
      done +=
          channel.write(
              ByteBuffer.wrap(bytes, start + done, Math.min(LARGEST_WRITE, length - done)));
    }
    unforced += length;
    if (unforced >= WRITE_BEHIND && (forcing == null || !forcing.isAlive())) {
      unforced = 0;
      forcing = new Thread(this::forceBehind, "millrace-write-behind");
      forcing.setDaemon(true);
      forcing.start();
    }
  }

  private void forceBehind() {
    try {
      channel.force(false);
    } catch (IOException e) {
      // Linux reports a lost write only once.
      forceFailure = e;
    }
  }

  /** Returns once the content is on the disk. */
  void force() throws IOException, InterruptedException {
    if (shelf != null) {
      return;
    }
    channel.force(true);
    if (forcing != null) {
      forcing.join();
    }
    if (forceFailure != null) {
      throw forceFailure;
    }
  }

  /** Forces the content to the disk, and closes the file. It can still be moved or deleted. */
  void putOn(Shelf keeper) throws IOException, InterruptedException {
    force();
    Path name = keeper.reserve(requireNonNull(path.getParent()));
    shelf = keeper;
    Files.move(path, name, StandardCopyOption.ATOMIC_MOVE);
    Leftovers.release(path);
    path = name;
    channel.close();
  }

  private void leaveShelf() throws IOException {
    Shelf keeper = shelf;
    shelf = null;
    if (keeper != null) {
      keeper.release();
    }
  }

  /** Takes another file's permissions, and its owner and group as far as the system allows. */
  void resemble(Path other) throws IOException {
    if (!isPosix(other)) {
      AclFileAttributeView access = Files.getFileAttributeView(other, AclFileAttributeView.class);
      if (access != null) {
        Files.getFileAttributeView(path, AclFileAttributeView.class).setAcl(access.getAcl());
      }
      return;
    }
    Map<String, Object> wanted = Files.readAttributes(other, "unix:mode,uid,gid");
    Map<String, Object> actual = Files.readAttributes(path, "unix:mode,uid,gid");
    int mode = (Integer) requireNonNull(wanted.get("mode")) & 0777;
    if (!adopt("gid", wanted, actual)) {
      mode = Posix.forAnotherGroup(mode);
    }
    if (mode != ((Integer) requireNonNull(actual.get("mode")) & 0777)) {
      Files.setAttribute(path, "unix:mode", mode);
    }
    adopt("uid", wanted, actual);
  }

  private boolean adopt(String attribute, Map<String, Object> wanted, Map<String, Object> actual) {
    try {
      if (!Objects.equals(wanted.get(attribute), actual.get(attribute))) {
        Files.setAttribute(path, "unix:" + attribute, wanted.get(attribute));
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  void moveTo(Path target) throws IOException {
    Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    arriveAt(target);
  }

  /** Returns false if the name is taken. */
  boolean moveToFree(Path target) throws IOException {
    boolean moved = Posix.moveToFree(path, target);
    if (moved) {
      arriveAt(target);
    }
    return moved;
  }

  private void arriveAt(Path target) {
    Leftovers.release(path);
    try (channel) {
      if (shelf == null) {
        forceFolder(requireNonNull(target.getParent()));
      }
      leaveShelf();
    } catch (IOException e) {
      return; // The commit has happened.
    }
  }

  /** A rename lasts through a power cut once its folder is on the disk. */
  static void forceFolder(Path folder) {
    try (FileChannel names = FileChannel.open(folder)) {
      names.force(true);
    } catch (IOException e) {
      return; // Not every system opens folders.
    }
  }

  /** Leaves the file to a later run. */
  void abandon() throws IOException {
    try (channel) {
      Leftovers.release(path);
    }
  }

  void delete() throws IOException {
    try (channel) {
      Files.deleteIfExists(path);
    } finally {
      Leftovers.release(path);
      leaveShelf();
    }
  }
}
