package io.millrace.components.jdbc.read;

import io.millrace.api.JobException;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.Json;
import io.millrace.support.text.ValueText;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far an incremental read has come. While it is open, no other run can read the same. */
final class PositionFile implements AutoCloseable {
  private static final int FORMAT = 1;

  private final Path file;
  private final String source;
  private final FileChannel lock;

  /**
   * Opens a position.
   *
   * @param source what is read, for people who look at the file
   */
  PositionFile(Path file, String source) throws IOException {
    this.file = file;
    this.source = source;
    Files.createDirectories(file.getParent());
    lock = FileChannel.open(sibling(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock()) {
      lock.close();
      throw new JobException(
          "another run is reading the new rows of " + source + "; both would get the same ones");
    }
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  Path path() {
    return file;
  }

  @Nullable Object read() throws IOException {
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

  void write(Object value) throws IOException {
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
  }

  private Path sibling(String ending) {
    return file.resolveSibling(file.getFileName() + ending);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
