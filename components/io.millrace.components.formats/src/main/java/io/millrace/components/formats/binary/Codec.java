package io.millrace.components.formats.binary;

import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The compression of one page or block. Any thread may use it. */
public enum Codec {
  NONE,
  SNAPPY,
  ZSTD,
  GZIP,
  DEFLATE,
  LZ4,
  BZIP2;

  /** Its table is larger than the pages of a wide row. */
  private static final ThreadLocal<Compressor> SNAPPY_OF_THREAD =
      ThreadLocal.withInitial(() -> new SnappyCompressor());

  /** The CRC-32 that both formats keep beside compressed data. */
  public static int checksum(byte[] data, int length) {
    CRC32 checksum = new CRC32();
    checksum.update(data, 0, length);
    return (int) checksum.getValue();
  }

  public byte[] compress(byte[] data, int length) throws IOException {
    if (this == NONE) {
      return Arrays.copyOf(data, length);
    }
    if (this == SNAPPY || this == ZSTD) {
      Compressor compressor = this == SNAPPY ? SNAPPY_OF_THREAD.get() : new ZstdCompressor();
      byte[] packed = new byte[compressor.maxCompressedLength(length)];
      return Arrays.copyOf(packed, compressor.compress(data, 0, length, packed, 0, packed.length));
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream(length / 2 + 64);
    Deflater raw = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try (OutputStream out =
        switch (this) {
          case GZIP -> new GZIPOutputStream(packed, 1 << 14);
          case DEFLATE -> new DeflaterOutputStream(packed, raw, 1 << 14);
          default -> throw new IllegalStateException(this + " is only read");
        }) {
      out.write(data, 0, length);
    } finally {
      raw.end();
    }
    return packed.toByteArray();
  }

  /** Fills exactly {@code size} bytes of the target. */
  public void decompress(byte[] data, int start, int length, byte[] target, int at, int size)
      throws IOException {
    int made =
        switch (this) {
          case SNAPPY -> new SnappyDecompressor().decompress(data, start, length, target, at, size);
          case ZSTD -> new ZstdDecompressor().decompress(data, start, length, target, at, size);
          case LZ4 -> new Lz4Decompressor().decompress(data, start, length, target, at, size);
          default -> {
            try (InputStream in = stream(data, start, length)) {
              int count = in.readNBytes(target, at, size);
              yield in.read() < 0 ? count : -1;
            }
          }
        };
    if (made != size) {
      throw new IOException("compressed data has another size than is stated");
    }
  }

  /** Returns data whose size is not stated, or null if that is more than {@code most}. */
  public byte @Nullable [] decompress(byte[] data, int length, int most) throws IOException {
    if (this == SNAPPY) {
      int size = SnappyDecompressor.getUncompressedLength(data, 0);
      if (size > most) {
        return null;
      }
      byte[] plain = new byte[size];
      decompress(data, 0, length, plain, 0, size);
      return plain;
    }
    try (InputStream in = stream(data, 0, length)) {
      ByteArrayOutputStream plain = new ByteArrayOutputStream(4 * Math.min(length, 1 << 18));
      byte[] buffer = new byte[1 << 14];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        if (plain.size() + count > most) {
          return null;
        }
        plain.write(buffer, 0, count);
      }
      return plain.toByteArray();
    }
  }

  private InputStream stream(byte[] data, int start, int length) throws IOException {
    InputStream in = new ByteArrayInputStream(data, start, length);
    return switch (this) {
      case NONE -> in;
      case GZIP -> new GZIPInputStream(in, 1 << 14);
      case DEFLATE ->
          new InflaterInputStream(in, new Inflater(true), 1 << 14) {
            @Override
            public void close() {
              inf.end();
            }
          };
      case ZSTD -> new ZstdInputStream(in);
      case BZIP2 -> Bzip2.open(in);
      case SNAPPY, LZ4 -> throw new IllegalStateException(this + " has no stream");
    };
  }

  /** Apart, so that only a job that meets it needs its library. */
  private static final class Bzip2 {
    static InputStream open(InputStream in) throws IOException {
      return new BZip2CompressorInputStream(in);
    }
  }
}
