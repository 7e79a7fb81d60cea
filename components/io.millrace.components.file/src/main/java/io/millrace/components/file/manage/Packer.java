package io.millrace.components.file.manage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.support.storage.LocalFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes archives. */
final class Packer {

  private Packer() {}

  static void pack(List<LocalFile> files, ArchiveFormat format, int threads, OutputStream out)
      throws IOException {
    boolean gzip = format == ArchiveFormat.GZIP || format == ArchiveFormat.TAR_GZ;
    try (OutputStream packed = gzip ? new GzipStream(out, threads) : out) {
      switch (format) {
        case ZIP -> zip(files, packed);
        case TAR, TAR_GZ -> tar(files, packed);
        case GZIP -> files.get(0).copyTo(packed);
      }
    }
  }

  private static void zip(List<LocalFile> files, OutputStream out) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      for (LocalFile file : files) {
        zip.putNextEntry(
            new ZipEntry(file.name()).setLastModifiedTime(Files.getLastModifiedTime(file.path())));
        file.copyTo(zip);
      }
    }
  }

  private static void tar(List<LocalFile> files, OutputStream out) throws IOException {
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      tar.setAddPaxHeadersForNonAsciiNames(true);
      for (LocalFile file : files) {
        TarArchiveEntry entry = new TarArchiveEntry(file.path(), file.name());
        entry.setMode(ArchiveEntries.modeOf(file.path()));
        tar.putArchiveEntry(entry);
        file.copyTo(tar);
        tar.closeArchiveEntry();
      }
    }
  }
}
