package io.millrace.components.jdbc.read;

import io.millrace.api.JobException;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.Json;
import io.millrace.support.text.ValueText;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far an incremental read has come. No other run can read the same while a subjob does, or
 * while its rows are on their way.
 */
final class PositionFile implements AutoCloseable {
  private static final int FORMAT = 1;

  private final Path file;
  private final String source;

  /** Where each component goes on in this run, while its rows are on their way. */
  private final Map<String, Object> unsaved = new HashMap<>();

  private @Nullable FileChannel lock;
  private boolean claimed;

  /**
   * Names a position.
   *
   * @param source what is read, for people who look at the file
   */
  PositionFile(Path file, String source) {
    this.file = file;
    this.source = source;
  }

  /** Takes the position for a subjob, and returns what ends its turn. */
  synchronized Closeable claim() throws IOException {
    if (claimed || (lock == null && !tryLock())) {
      throw new JobException(
          "another run is reading the new rows of " + source + "; both would get the same ones");
    }
    claimed = true;
    return this::release;
  }

  private synchronized void release() throws IOException {
    claimed = false;
    unlockIfIdle();
  }

  private void unlockIfIdle() throws IOException {
    if (!claimed && unsaved.isEmpty()) {
      close();
    }
  }

  private boolean tryLock() throws IOException {
    Files.createDirectories(file.getParent());
    FileChannel channel =
        FileChannel.open(sibling(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      lock = channel.tryLock() == null ? null : channel;
      return lock != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    } finally {
      if (lock == null) {
        channel.close();
      }
    }
  }

  synchronized void advance(String component, Object value) {
    unsaved.put(component, value);
  }

  Path path() {
    return file;
  }

  synchronized @Nullable Object read(String component) throws IOException {
    if (unsaved.containsKey(component)) {
      return unsaved.get(component);
    }
    if (!Files.exists(file)) {
      return null;
    }
    try {
      if (Json.parse(Files.readString(file)) instanceof Map<?, ?> fields
          && fields.get("format") instanceof Integer format) {
        if (format > FORMAT) {
          throw new JobException(
              "%s has format %s, and this Millrace reads format %s; use a newer Millrace"
                  .formatted(file, format, FORMAT));
        }
        if (fields.get("type") instanceof String type
            && fields.get("value") instanceof String value) {
          return ValueText.parse(DataType.parse(type), value);
        }
      }
      throw damaged("it lacks its format, type or value");
    } catch (IllegalArgumentException | ValueException | CharacterCodingException e) {
      throw damaged(String.valueOf(e.getMessage()));
    }
  }

  private JobException damaged(String reason) {
    return new JobException(
        "the position in "
            + file
            + " is damaged ("
            + reason
            + "); mend it, or delete it to read every row again");
  }

  synchronized void write(Object value) throws IOException {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("format", FORMAT);
    fields.put("source", source);
    for (Kind kind : Kind.values()) {
      if (kind.javaClass().isInstance(value)) {
        fields.putIfAbsent("type", kind.toString());
      }
    }
    fields.put("value", ValueText.format(value));
    Path next = sibling(".new");
    Files.writeString(
        next,
        Json.formatIndented(fields) + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    unsaved.values().remove(value);
    unlockIfIdle();
  }

  private Path sibling(String ending) {
    return file.resolveSibling(file.getFileName() + ending);
  }

  @Override
  public synchronized void close() throws IOException {
    if (lock != null) {
      lock.close();
      lock = null;
    }
  }
}
