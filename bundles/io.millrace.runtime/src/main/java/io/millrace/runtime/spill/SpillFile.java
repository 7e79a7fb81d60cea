package io.millrace.runtime.spill;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.millrace.api.JobException;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Batches in a temporary file. On Unix the file loses its name as soon as it is open, and Windows
 * deletes it with its last handle, so not even a killed process leaves one behind.
 */
public final class SpillFile implements Spill {
  /** The JDK copies each call's bytes into a native buffer, which it then keeps for the thread. */
  private static final int BYTES_PER_CALL = 256 << 10;

  private final Path directory;
  private final FileChannel channel;
  private final BatchCodec codec;
  private final Object lock = new Object();

  /** Where each batch starts, and then where the last one ends. */
  private long[] offsets = new long[16];

  private int count;

  SpillFile(Path directory, FileChannel channel, Schema schema) {
    this.directory = directory;
    this.channel = channel;
    codec = new BatchCodec(schema);
  }

  /** Creates an empty file in a folder, and the folder if it is missing. */
  public static SpillFile create(Path directory, Schema schema) {
    String name = "millrace-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".spill";
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      FileChannel channel =
          FileChannel.open(
              directory.resolve(name),
              Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE),
              ownerOnly(directory));
      return new SpillFile(directory, channel, schema);
    } catch (IOException e) {
      throw failure("create a temporary file", directory, e.toString(), e);
    }
  }

  private static FileAttribute<?>[] ownerOnly(Path directory) {
    return directory.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
        }
        : new FileAttribute<?>[0];
  }

  @Override
  public int write(Batch batch) throws IOException {
    ByteBuffer encoded = codec.encode(batch);
    int size = encoded.limit();
    int number;
    long offset;
    synchronized (lock) {
      number = count++;
      if (count == offsets.length) {
        offsets = Arrays.copyOf(offsets, count + count / 2);
      }
      offset = offsets[number];
      offsets[count] = offset + size;
    }
    try {
      while (encoded.position() < size) {
        channel.write(nextPiece(encoded, size), offset + encoded.position());
      }
    } catch (ClosedChannelException e) {
      throw e; // The job is being stopped; the disk is not to blame.
    } catch (IOException e) {
      String reason = e.getMessage() + ", after " + (offset >> 20) + " MB";
      throw failure("write to a temporary file", directory, reason, e);
    }
    return number;
  }

  @Override
  public int size() {
    synchronized (lock) {
      return count;
    }
  }

  @Override
  public Batch read(int number) throws IOException {
    long start;
    int size;
    synchronized (lock) {
      start = offsets[Objects.checkIndex(number, count)];
      size = (int) (offsets[number + 1] - start);
    }
    ByteBuffer encoded = ByteBuffer.allocate(size);
    while (encoded.position() < size) {
      long offset = start + encoded.position();
      if (channel.read(nextPiece(encoded, size), offset) < 0) {
        throw new EOFException("a temporary file in " + directory + " has been cut short");
      }
    }
    return codec.decode(encoded.flip());
  }

  @Override
  public void close() throws IOException {
    codec.forgetReferences();
    channel.close();
  }

  private static ByteBuffer nextPiece(ByteBuffer buffer, int end) {
    return buffer.limit(buffer.position() + Math.min(BYTES_PER_CALL, end - buffer.position()));
  }

  private static JobException failure(String what, Path directory, String reason, Exception cause) {
    return new JobException(
        "the rows do not fit in memory, and Millrace cannot "
            + what
            + " in "
            + directory
            + " ("
            + reason
            + "); free some space there, or name another folder with --temp",
        cause);
  }
}
