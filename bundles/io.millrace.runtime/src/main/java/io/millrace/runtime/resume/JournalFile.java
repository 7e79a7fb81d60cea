package io.millrace.runtime.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.runtime.state.StateDirectory;
import io.millrace.support.text.Json;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The file in which a job's latest run notes how far it is: lines of JSON, which only this user can
 * read. The run holds a lock on it, and empties it when it succeeds.
 */
final class JournalFile implements Closeable {
  static final int FORMAT = 2;

  /** This process's own. Merely opening and closing one of them again would drop its lock. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private JournalFile(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static Path of(Path state, String job) {
    char[] name = job.toCharArray();
    for (int at = 0; at < name.length; at++) {
      name[at] = Character.isLetterOrDigit(name[at]) || name[at] == '-' ? name[at] : '_';
    }
    return state.resolve("resume-" + new String(name) + ".jsonl");
  }

  /** Returns null if a run that is still going has the file. */
  static @Nullable JournalFile open(Path file) throws IOException {
    if (!OPEN.add(file)) {
      return null;
    }
    JournalFile opened = null;
    try {
      StateDirectory.create(requireNonNull(file.getParent()));
      FileChannel channel =
          StateDirectory.openPrivate(
              file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
      if (lock(channel)) {
        opened = new JournalFile(file, channel);
      } else {
        channel.close();
      }
      return opened;
    } finally {
      if (opened == null) {
        OPEN.remove(file);
      }
    }
  }

  private static boolean lock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException noLocksHere) {
      return true;
    }
  }

  /** Reads the entries in order, but for one that a kill cut short. */
  void read(Consumer<Map<?, ?>> reader) throws IOException {
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(Channels.newInputStream(channel), UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      Object entry;
      try {
        entry = Json.parse(line);
      } catch (IllegalArgumentException cutShort) {
        continue;
      }
      if (entry instanceof Map<?, ?> fields) {
        reader.accept(fields);
      }
    }
  }

  void append(Map<String, ?> entry, boolean durably) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(("\n" + Json.format(entry)).getBytes(UTF_8));
    // An interrupt, which stops a subjob, would close the channel.
    boolean interrupted = Thread.interrupted();
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
      if (durably) {
        channel.force(false);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  void clear() throws IOException {
    channel.truncate(0);
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      OPEN.remove(file);
    }
  }
}
