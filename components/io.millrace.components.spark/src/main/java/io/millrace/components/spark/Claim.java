package io.millrace.components.spark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A run's hold on the names of its work tables: a locked file, which the operating system unlocks
 * however the run ends. A file that is there and unlocked marks the tables of a run that was
 * killed.
 */
final class Claim {
  private static final String INFIX = "_mr_";
  private static final String RETIRED = "_old";
  private static final Pattern NAME = Pattern.compile("(.+)_mr_([0-9a-f]{1,16})(?:_old)?");

  /** This process's own. Merely opening and closing one of their files would drop its lock. */
  private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

  private final String table;
  private final String token;
  private final Path file;
  private final FileChannel channel;

  private Claim(String table, String token, Path file, FileChannel channel) {
    this.table = table;
    this.token = token;
    this.file = file;
    this.channel = channel;
  }

  /** Claims new names beside a table, whose own may be qualified. */
  static Claim take(Path folder, String table) throws IOException {
    String token = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Files.createFile(Files.createDirectories(folder).resolve(token));
    return requireNonNull(lock(folder, table, token));
  }

  /** Takes over the claim to a table in a database, if it is a work table whose run is dead. */
  static @Nullable Claim inherit(Path folder, String database, String workTable)
      throws IOException {
    Matcher name = NAME.matcher(workTable);
    return name.matches() && Files.isWritable(folder.resolve(name.group(2)))
        ? lock(folder, database + name.group(1), name.group(2))
        : null;
  }

  private static @Nullable Claim lock(Path folder, String table, String token) throws IOException {
    if (!HELD.add(token)) {
      return null;
    }
    Path file = folder.resolve(token);
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.CREATE);
    Claim claim = new Claim(table, token, file, channel);
    if (channel.tryLock() == null) {
      claim.abandon();
      return null;
    }
    return claim;
  }

  String target() {
    return Catalog.name(null, table);
  }

  String work() {
    return Catalog.name(null, table + INFIX + token);
  }

  /** The name that the target has between the two renames which replace it. */
  String retired() {
    return Catalog.name(null, table + INFIX + token + RETIRED);
  }

  /** Records that the target is losing its rows, so that the work table may be their only copy. */
  void beginOverwriting() throws IOException {
    channel.write(ByteBuffer.allocate(1));
    channel.force(true);
  }

  boolean wasOverwriting() throws IOException {
    return channel.size() > 0;
  }

  /** Leaves whatever tables there are to the next run. */
  void abandon() throws IOException {
    channel.close();
    HELD.remove(token);
  }

  /** Says that there is nothing for a later run to remove. */
  void release() throws IOException {
    try {
      Files.deleteIfExists(file);
    } finally {
      abandon();
    }
  }
}
