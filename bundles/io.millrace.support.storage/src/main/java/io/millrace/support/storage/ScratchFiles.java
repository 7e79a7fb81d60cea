package io.millrace.support.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Private files in a folder that others use too. They go when their run ends. After a kill, the
 * next run that makes one there, or writes a file there, removes them.
 */
public final class ScratchFiles implements Closeable {
  private static final String SEPARATOR = "\0";

  /** Its lock shows that the run is alive. It holds its own name, as no data does, then theirs. */
  private final TemporaryFile list;

  private final List<Path> files = new ArrayList<>();

  /** Takes a folder that exists. */
  public ScratchFiles(Path folder) throws IOException {
    new Leftovers().sweep(folder);
    list = TemporaryFile.create(folder, true);
    try {
      note(list.path());
    } catch (IOException e) {
      list.delete();
      throw e;
    }
  }

  private static byte[] entry(Path file) {
    return (file.getFileName() + SEPARATOR).getBytes(UTF_8);
  }

  private void note(Path file) throws IOException {
    byte[] entry = entry(file);
    list.write(entry, 0, entry.length);
  }

  public synchronized Path create(String prefix, String suffix) throws IOException {
    String number = Long.toUnsignedString(ThreadLocalRandom.current().nextLong());
    Path file = list.path().resolveSibling(prefix + number + suffix);
    note(file);
    files.add(Files.createFile(file, TemporaryFile.ownerOnly(file, "rw-------")));
    return file;
  }

  /** If an abandoned temporary file is such a list, removes what it names. */
  static void removeListed(Path temporary, FileChannel abandoned) throws IOException {
    InputStream in = Channels.newInputStream(abandoned);
    byte[] start = entry(temporary);
    if (!Arrays.equals(start, in.readNBytes(start.length))) {
      return;
    }
    for (String name : new String(in.readAllBytes(), UTF_8).split(SEPARATOR, -1)) {
      Path file = temporary.resolveSibling(name);
      // A list that another user wrote must not make this one delete its own files.
      if (Objects.equals(file.getParent(), temporary.getParent())
          && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
          && Files.getOwner(file).equals(Files.getOwner(temporary))) {
        Files.delete(file);
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      list.abandon();
      throw e;
    }
    list.delete();
  }
}
