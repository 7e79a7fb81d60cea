package routines;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Unzips a file that a job is to read. */
public final class ZipFiles {
  private ZipFiles() {}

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
