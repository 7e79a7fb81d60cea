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

/** Reads the files of an archive one after another. */
final class ArchiveEntries {
  private static final int BUFFER = 1 << 16;

  private ArchiveEntries() {}

  /** Takes one file, and reads its content to the end. */
  interface Visitor {
    void file(String name, FileTime modified, InputStream content) throws Exception;
  }

  static void read(Path archive, ArchiveFormat format, Charset encoding, Visitor visitor)
      throws Exception {
    if (format == ArchiveFormat.ZIP) {
      zip(archive, encoding, visitor);
      return;
    }
    try (InputStream stored = Files.newInputStream(archive);
        InputStream in =
            new BufferedInputStream(
                format == ArchiveFormat.TAR ? stored : new GzipInput(stored), BUFFER)) {
      if (format == ArchiveFormat.GZIP) {
        visitor.file(
            archive.getFileName().toString().replaceFirst("(?i)\\.gz$", ""),
            Files.getLastModifiedTime(archive),
            in);
      } else {
        tar(in, encoding, visitor);
      }
    }
  }

  private static void zip(Path archive, Charset encoding, Visitor visitor) throws Exception {
    try (ZipFile zip = ZipFile.builder().setPath(archive).setCharset(encoding).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
        String name = entry.getName();
        if (entry.isUnixSymlink()) {
          throw notAFile(name);
        }
        if (!zip.canReadEntryData(entry)) {
          throw new IOException(name + " is encrypted, or packed by a rare method");
        }
        if (!entry.isDirectory()) {
          try (CheckedInputStream content =
              new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            visitor.file(name, entry.getLastModifiedTime(), content);
            if (content.getChecksum().getValue() != entry.getCrc()) {
              throw new IOException(name + " is damaged: its checksum is wrong");
            }
          }
        }
      }
    }
  }

  private static void tar(InputStream in, Charset encoding, Visitor visitor) throws Exception {
    Tar tar = new Tar(in, encoding);
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      if (entry.isSymbolicLink()
          || entry.isLink()
          || entry.isFIFO()
          || entry.isBlockDevice()
          || entry.isCharacterDevice()) {
        throw notAFile(entry.getName());
      }
      if (!entry.isCheckSumOK()) {
        throw new IOException("it is no tar file, or a damaged one");
      }
      if (!entry.isDirectory()) {
        visitor.file(entry.getName(), entry.getLastModifiedTime(), tar);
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
