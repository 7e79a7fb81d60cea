package routines;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Splits or zips a file that a job has written whole, and unzips one that it is to read. */
public final class FileParts {
  private FileParts() {}

  private interface Records {
    /** The next record with its line end, or the empty string behind the last. */
    String next() throws IOException;
  }

  /**
   * Cuts delimited text into NAME0.EXT, NAME1.EXT and so on, each with the header, and deletes it.
   *
   * @param quote what encloses a value, or the empty string
   * @param escape what makes the next character plain, or the empty string
   */
  public static void splitText(
      String whole,
      String target,
      int rows,
      String encoding,
      boolean header,
      String lineEnd,
      String quote,
      String escape)
      throws IOException {
    Path source = Path.of(whole);
    if (Files.exists(source)) {
      Charset charset = Charset.forName(encoding);
      try (Reader text = Files.newBufferedReader(source, charset)) {
        Records records = () -> record(text, lineEnd, quote, escape.equals(quote) ? "" : escape);
        write(records, target, rows, charset, header ? records.next() : "", "");
      }
      Files.delete(source);
    }
  }

  private static String record(Reader text, String lineEnd, String quote, String escape)
      throws IOException {
    StringBuilder record = new StringBuilder();
    boolean quoted = false;
    boolean escaped = false;
    for (int next = text.read(); next >= 0; next = text.read()) {
      record.append((char) next);
      int tail = record.length() - lineEnd.length();
      if (escaped || escape.indexOf(next) == 0) {
        escaped = !escaped;
      } else if (quote.indexOf(next) == 0) {
        quoted = !quoted;
      } else if (!quoted && tail >= 0 && record.indexOf(lineEnd, tail) >= 0) {
        break;
      }
    }
    return record.toString();
  }

  /**
   * Does the same for what FileOutputXml has written without indentation.
   *
   * @param roots the elements around the rows, from the outermost
   */
  public static void splitXml(
      String whole, String target, int rows, String encoding, String... roots) throws IOException {
    Path source = Path.of(whole);
    if (Files.exists(source)) {
      Charset charset = Charset.forName(encoding);
      try (BufferedReader text = Files.newBufferedReader(source, charset)) {
        StringBuilder head = new StringBuilder(text.readLine()).append('\n');
        StringBuilder foot = new StringBuilder();
        for (String root : roots) {
          text.readLine();
          head.append('<').append(root).append(">\n");
          foot.insert(0, "</" + root + ">\n");
        }
        write(() -> element(text), target, rows, charset, head.toString(), foot.toString());
      }
      Files.delete(source);
    }
  }

  private static String element(Reader text) throws IOException {
    StringBuilder element = new StringBuilder();
    int depth = 0;
    int last = 0;
    boolean inTag = false;
    boolean inValue = false;
    for (int next = text.read(); next >= 0; last = next, next = text.read()) {
      element.append((char) next);
      if (inTag && next == '"') {
        inValue = !inValue;
      } else if (last == '<') {
        inTag = true;
        depth += next == '/' ? -1 : 1;
      } else if (inTag && !inValue && next == '>') {
        inTag = false;
        depth -= last == '/' ? 1 : 0;
      } else if (!inTag && next == '\n' && depth <= 0) {
        break;
      }
    }
    return depth < 0 ? "" : element.toString();
  }

  private static void write(
      Records records, String target, int rows, Charset charset, String head, String foot)
      throws IOException {
    if (rows < 1) {
      throw new IllegalArgumentException("a file needs at least 1 row, not " + rows);
    }
    int dot = startOfEnding(target);
    String record = records.next();
    for (int part = 0; part == 0 || !record.isEmpty(); part++) {
      Path file = Path.of(target.substring(0, dot) + part + target.substring(dot));
      try (Writer out = Files.newBufferedWriter(file, charset)) {
        out.write(head);
        for (int row = 0; row < rows && !record.isEmpty(); row++) {
          out.write(record);
          record = records.next();
        }
        out.write(foot);
      }
    }
  }

  private static int startOfEnding(String path) {
    int dot = path.lastIndexOf('.');
    return dot > Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) ? dot : path.length();
  }

  /** Moves a file into NAME.zip, as the entry NAME.EXT. */
  public static void zip(String whole, String target) throws IOException {
    Path source = Path.of(whole);
    if (Files.exists(source)) {
      Path packed = Path.of(whole + ".zip");
      try (ZipOutputStream zip =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(packed)))) {
        zip.putNextEntry(new ZipEntry(new File(target).getName()));
        Files.copy(source, zip);
      }
      Files.move(
          packed,
          Path.of(target.substring(0, startOfEnding(target)) + ".zip"),
          StandardCopyOption.ATOMIC_MOVE);
      Files.delete(source);
    }
  }

  /** A glob for temporary copies of a zip's files, in its order. They last until Java ends. */
  public static String unzipped(String archive) {
    try (ZipFile zip = new ZipFile(archive, StandardCharsets.ISO_8859_1)) {
      Path folder = Files.createTempDirectory("millrace-zip");
      folder.toFile().deleteOnExit();
      int count = 0;
      for (ZipEntry entry : zip.stream().filter(one -> !one.isDirectory()).toList()) {
        Path copy = folder.resolve(String.format(Locale.ROOT, "%09d", count++));
        copy.toFile().deleteOnExit();
        try (CheckedInputStream bytes =
            new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          Files.copy(bytes, copy);
          if (bytes.getChecksum().getValue() != entry.getCrc()) {
            throw new IOException(entry.getName() + " is damaged");
          }
        }
      }
      return folder.toString().replace('\\', '/') + "/*";
    } catch (IOException e) {
      throw new UncheckedIOException("cannot unzip " + archive + ": " + e.getMessage(), e);
    }
  }
}
