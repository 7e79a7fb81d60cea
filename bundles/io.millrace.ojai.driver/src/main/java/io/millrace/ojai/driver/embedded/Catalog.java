package io.millrace.ojai.driver.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ojai.store.exceptions.StoreException;

/**
 * The file that names each table's segments, newest first. Its first line gives the format version,
 * and each further line a table.
 */
record Catalog(SortedMap<String, List<Segment.Stamp>> tables) {
  static final Catalog EMPTY = new Catalog(new TreeMap<>());
  private static final String FILE = "catalog";
  private static final String HEADING = "millrace-ojai-store ";
  private static final int VERSION = 1;
  private static final String END = "end";

  static boolean existsIn(Path folder) {
    return Files.exists(folder.resolve(FILE));
  }

  static Catalog read(Path folder) {
    Path file = folder.resolve(FILE);
    try {
      if (Files.notExists(file) && Segment.filesIn(folder).isEmpty()) {
        return EMPTY;
      }
      return parse(Files.readAllLines(file), folder);
    } catch (NoSuchFileException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new StoreException(
          file + " is missing or damaged; restore the store's folder from a backup", e);
    } catch (IOException e) {
      throw Folder.failure("read", file, e);
    }
  }

  private static Catalog parse(List<String> lines, Path folder) {
    if (!lines.get(0).startsWith(HEADING)) {
      throw new IllegalArgumentException("no heading");
    }
    int version = Integer.parseInt(lines.get(0).substring(HEADING.length()));
    if (version > VERSION) {
      throw new StoreException(
          "the store "
              + folder
              + " has format version "
              + version
              + ", and this driver reads up to version "
              + VERSION
              + "; use a newer driver");
    }
    if (!lines.get(lines.size() - 1).equals(END)) {
      throw new IllegalArgumentException("no end");
    }
    SortedMap<String, List<Segment.Stamp>> tables = new TreeMap<>();
    for (String line : lines.subList(1, lines.size() - 1)) {
      String[] words = line.split(" ", -1);
      List<Segment.Stamp> stamps = new ArrayList<>();
      for (int i = 1; i < words.length; i += 3) {
        stamps.add(
            new Segment.Stamp(
                words[i], Long.parseLong(words[i + 1]), Long.parseLong(words[i + 2])));
      }
      tables.put(URLDecoder.decode(words[0], UTF_8), stamps);
    }
    return new Catalog(tables);
  }

  String text() {
    StringBuilder text = new StringBuilder(HEADING).append(VERSION).append('\n');
    for (Map.Entry<String, List<Segment.Stamp>> table : tables.entrySet()) {
      text.append(URLEncoder.encode(table.getKey(), UTF_8));
      for (Segment.Stamp stamp : table.getValue()) {
        text.append(" " + stamp.file() + " " + stamp.entries() + " " + stamp.bytes());
      }
      text.append('\n');
    }
    return text.append(END).append('\n').toString();
  }

  Set<String> files() {
    Set<String> files = new HashSet<>();
    for (List<Segment.Stamp> stamps : tables.values()) {
      for (Segment.Stamp stamp : stamps) {
        files.add(stamp.file());
      }
    }
    return files;
  }

  /** Replaces the folder's catalog in one step. */
  void write(Path folder) {
    Path next = folder.resolve(FILE + ".next");
    try {
      try (FileOutputStream out = new FileOutputStream(next.toFile())) {
        out.write(text().getBytes(UTF_8));
        out.getFD().sync();
      }
      syncNames(folder);
      Files.move(next, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
      syncNames(folder);
    } catch (IOException e) {
      throw Folder.failure("write", next, e);
    }
  }

  /** Windows can neither open a folder nor needs to. */
  private static void syncNames(Path folder) throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }
}
