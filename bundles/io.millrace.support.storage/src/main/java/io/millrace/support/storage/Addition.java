package io.millrace.support.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are added to a file in place. Until all are there, the temporary file that holds them
 * also names the file and its old size, so that the next run can undo what a kill cut short.
 *
 * @param start the file's old size
 */
record Addition(Path target, long start, long length) {
  private static final int NUMBERS = 2 * Long.BYTES;
  private static final int LONGEST_NAME = 1024;
  private static final int BUFFER = 1 << 16;

  /** What follows the bytes. It ends with the temporary file's random name, which no data does. */
  byte[] trailer(Path temporary) {
    byte[] name = target.getFileName().toString().getBytes(UTF_8);
    byte[] mark = markOf(temporary);
    return ByteBuffer.allocate(name.length + NUMBERS + mark.length)
        .put(name)
        .putLong(start)
        .putLong(length)
        .put(mark)
        .array();
  }

  private static byte[] markOf(Path temporary) {
    return ("append 1 " + temporary.getFileName()).getBytes(UTF_8);
  }

  /** Adds all of the bytes, or none. */
  void apply(InputStream bytes) throws IOException {
    // Unlike a channel, this is not closed by an interrupt, which would keep the undoing from it.
    try (RandomAccessFile file = new RandomAccessFile(target.toFile(), "rw")) {
      try {
        file.seek(start);
        for (long left = length; left > 0; left -= BUFFER) {
          file.write(bytes.readNBytes((int) Math.min(left, BUFFER)));
        }
        file.getFD().sync();
      } catch (IOException e) {
        file.setLength(start);
        throw e;
      }
    }
  }

  /** If an abandoned temporary file stands for an addition that was cut short, removes that. */
  static void undoIfTorn(Path temporary, FileChannel abandoned) throws IOException {
    Addition addition = read(temporary, abandoned);
    if (addition == null
        || !Files.isRegularFile(addition.target, LinkOption.NOFOLLOW_LINKS)
        || !Files.getOwner(addition.target).equals(Files.getOwner(temporary))) {
      return;
    }
    try (FileChannel file =
        FileChannel.open(addition.target, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      long added = file.size() - addition.start;
      boolean torn = added > 0 && added < addition.length;
      // Whatever else has been written there since is not this run's to remove.
      for (long at = 0; torn && at < added; at += BUFFER) {
        int count = (int) Math.min(BUFFER, added - at);
        torn = bytes(file, addition.start + at, count).equals(bytes(abandoned, at, count));
      }
      if (torn) {
        file.truncate(addition.start).force(true);
      }
    }
  }

  private static @Nullable Addition read(Path temporary, FileChannel file) throws IOException {
    byte[] mark = markOf(temporary);
    long numbersAt = file.size() - mark.length - NUMBERS;
    if (numbersAt < 0
        || !bytes(file, numbersAt + NUMBERS, mark.length).equals(ByteBuffer.wrap(mark))) {
      return null;
    }
    ByteBuffer numbers = bytes(file, numbersAt, NUMBERS);
    long start = numbers.getLong();
    long length = numbers.getLong();
    if (start < 0 || length < 0 || length >= numbersAt || numbersAt - length > LONGEST_NAME) {
      return null;
    }
    String name = UTF_8.decode(bytes(file, length, (int) (numbersAt - length))).toString();
    Path target = temporary.resolveSibling(name);
    return Objects.equals(target.getParent(), temporary.getParent())
        ? new Addition(target, start, length)
        : null;
  }

  private static ByteBuffer bytes(FileChannel file, long position, int count) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, position + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }
}
