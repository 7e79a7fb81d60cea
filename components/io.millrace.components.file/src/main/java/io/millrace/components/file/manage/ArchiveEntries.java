package io.millrace.components.file.manage;

import io.millrace.support.storage.GzipInput;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads the entries of an archive. */
final class ArchiveEntries {
  private static final int BUFFER = 1 << 16;
  private static final int USUAL_FILE_MODE = 0666;
  private static final int USUAL_FOLDER_MODE = 0777;

  private ArchiveEntries() {}

  /**
   * @param mode its Unix permissions
   */
  record Entry(String name, FileTime modified, int mode) {}

  /** Meets the entries in their order, on one thread. */
  interface Visitor {
    void folder(Entry entry) throws Exception;

    /** Returns what takes the file's content, or null to pass over it. */
    @Nullable Taker file(Entry entry) throws Exception;
  }

  /** Reads a file's content to the end. Those of one zip may do so at the same time. */
  interface Taker {
    void take(InputStream content) throws Exception;
  }

  static void read(
      Path archive, ArchiveFormat format, Charset encoding, int threads, Visitor visitor)
      throws Exception {
    if (format == ArchiveFormat.ZIP) {
      zip(archive, encoding, threads, visitor);
      return;
    }
    try (InputStream stored = Files.newInputStream(archive);
        InputStream in =
            new BufferedInputStream(
                format == ArchiveFormat.TAR ? stored : new GzipInput(stored), BUFFER)) {
      if (format == ArchiveFormat.GZIP) {
        String name = archive.getFileName().toString().replaceFirst("(?i)\\.gz$", "");
        offer(new Entry(name, Files.getLastModifiedTime(archive), modeOf(archive)), in, visitor);
      } else {
        tar(in, encoding, visitor);
      }
    }
  }

  /** A file's Unix permissions, or the usual ones where there are none. */
  static int modeOf(Path file) throws IOException {
    return file.getFileSystem().supportedFileAttributeViews().contains("unix")
        ? (Integer) Files.getAttribute(file, "unix:mode") & 0777
        : USUAL_FILE_MODE;
  }

  private static void offer(Entry entry, InputStream content, Visitor visitor) throws Exception {
    Taker taker = visitor.file(entry);
    if (taker != null) {
      taker.take(content);
    }
  }

  private static void zip(Path archive, Charset encoding, int threads, Visitor visitor)
      throws Exception {
    try (ZipFile zip = ZipFile.builder().setPath(archive).setCharset(encoding).get();
        Crew crew = new Crew(threads)) {
      for (ZipArchiveEntry stored : Collections.list(zip.getEntriesInPhysicalOrder())) {
        Entry entry = describe(zip, stored);
        if (stored.isDirectory()) {
          visitor.folder(entry);
          continue;
        }
        Taker taker = visitor.file(entry);
        if (taker != null) {
          InputStream content = zip.getInputStream(stored);
          crew.add(() -> takeChecked(stored, content, taker));
        }
      }
      crew.finish();
    }
  }

  private static Entry describe(ZipFile zip, ZipArchiveEntry stored) throws IOException {
    if (stored.isUnixSymlink()) {
      throw notAFile(stored.getName());
    }
    if (!zip.canReadEntryData(stored)) {
      throw new IOException(stored.getName() + " is encrypted, or packed by a rare method");
    }
    int usual = stored.isDirectory() ? USUAL_FOLDER_MODE : USUAL_FILE_MODE;
    int mode = stored.getUnixMode() == 0 ? usual : stored.getUnixMode();
    return new Entry(stored.getName(), stored.getLastModifiedTime(), mode);
  }

  private static void takeChecked(ZipArchiveEntry stored, InputStream in, Taker taker)
      throws Exception {
    try (CheckedInputStream content = new CheckedInputStream(in, new CRC32())) {
      taker.take(content);
      if (content.getChecksum().getValue() != stored.getCrc()) {
        throw new IOException(stored.getName() + " is damaged: its checksum is wrong");
      }
    }
  }

  private static void tar(InputStream in, Charset encoding, Visitor visitor) throws Exception {
    Tar tar = new Tar(in, encoding);
    for (TarArchiveEntry stored = tar.getNextEntry(); stored != null; stored = tar.getNextEntry()) {
      if (stored.isSymbolicLink()
          || stored.isLink()
          || stored.isFIFO()
          || stored.isBlockDevice()
          || stored.isCharacterDevice()) {
        throw notAFile(stored.getName());
      }
      if (!stored.isCheckSumOK()) {
        throw new IOException("it is no tar file, or a damaged one");
      }
      Entry entry = new Entry(stored.getName(), stored.getLastModifiedTime(), stored.getMode());
      if (stored.isDirectory()) {
        visitor.folder(entry);
      } else {
        offer(entry, tar, visitor);
      }
    }
    if (!tar.endIsMarked) {
      throw new IOException("it is no tar file, or is cut short");
    }
    // A gzip stream checks its sum only at its end, which follows a little padding.
    in.readNBytes(1 << 20);
  }

  /** The library takes a file that is cut between two entries for a whole one. */
  private static final class Tar extends TarArchiveInputStream {
    private boolean endIsMarked;

    Tar(InputStream in, Charset encoding) {
      super(in, encoding.name());
    }

    @Override
    protected boolean isEOFRecord(byte @Nullable [] record) {
      boolean ends = super.isEOFRecord(record);
      endIsMarked |= ends && record != null;
      return ends;
    }
  }

  private static IOException notAFile(String name) {
    return new IOException(name + " is a link or a device, and only files are unpacked");
  }
}
