package io.millrace.compiler.export;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * A file as it lies in a jar. Nothing is compressed anew, which is quick, and makes the bytes
 * independent of the machine's zlib.
 */
record PackedFile(String name, int method, long crc, long size, long packedSize, Content content) {
  /** A jar's times have no zone, so this is the same time of day in any. */
  private static final long FIXED_TIME =
      LocalDateTime.of(2000, 6, 1, 12, 0).atZone(ZoneId.systemDefault()).toInstant().toEpochMilli();

  interface Content {
    InputStream open() throws IOException;
  }

  static PackedFile of(String name, byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return new PackedFile(
        name,
        ZipEntry.STORED,
        crc.getValue(),
        bytes.length,
        bytes.length,
        () -> new ByteArrayInputStream(bytes));
  }

  static PackedFile of(String name, ZipFile jar, ZipArchiveEntry entry) {
    return new PackedFile(
        name,
        entry.getMethod(),
        entry.getCrc(),
        entry.getSize(),
        entry.getCompressedSize(),
        () -> jar.getRawInputStream(entry));
  }

  void writeTo(ZipArchiveOutputStream zip) throws IOException {
    ZipArchiveEntry entry = new ZipArchiveEntry(name);
    entry.setTime(FIXED_TIME);
    entry.setMethod(method);
    entry.setCrc(crc);
    entry.setSize(size);
    entry.setCompressedSize(packedSize);
    try (InputStream packed = content.open()) {
      zip.addRawArchiveEntry(entry, packed);
    }
  }
}
