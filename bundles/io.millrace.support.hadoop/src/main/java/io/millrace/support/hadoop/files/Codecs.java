package io.millrace.support.hadoop.files;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Compresses streams as Hadoop does, and reads them more strictly than Hadoop does. */
public final class Codecs {
  private static final int BUFFER_BYTES = 1 << 16;

  /** The defaults, not a cluster's: a block larger than those is unreadable elsewhere. */
  private static final Configuration DEFAULTS = new Configuration(false);

  private Codecs() {}

  /** Closing the result closes {@code out}. */
  public static OutputStream compress(Compression compression, OutputStream out)
      throws IOException {
    return switch (compression) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
      case DEFLATE, BZIP2 -> codec(compression).createOutputStream(buffered(out));
      case LZ4, SNAPPY -> inSmallWrites(codec(compression).createOutputStream(out));
    };
  }

  /** Data that is damaged or cut short makes the result throw an IOException. */
  public static InputStream decompress(Compression compression, InputStream in) throws IOException {
    return switch (compression) {
      case NONE -> in;
      case DEFLATE, GZIP -> codec(compression).createInputStream(buffered(in));
      // Hadoop's reader stops in silence after the first of several joined streams.
      case BZIP2 -> new BZip2CompressorInputStream(buffered(in), true);
      case LZ4, SNAPPY -> new BlockReader(buffered(in), codec(compression).createDecompressor());
    };
  }

  private static InputStream buffered(InputStream in) {
    return new BufferedInputStream(in, BUFFER_BYTES);
  }

  private static OutputStream buffered(OutputStream out) {
    return new BufferedOutputStream(out, BUFFER_BYTES);
  }

  private static CompressionCodec codec(Compression compression) {
    Class<? extends CompressionCodec> type =
        switch (compression) {
          case GZIP -> GzipCodec.class;
          case BZIP2 -> BZip2Codec.class;
          case LZ4 -> Lz4Codec.class;
          case SNAPPY -> SnappyCodec.class;
          case NONE, DEFLATE -> DefaultCodec.class;
        };
    return ReflectionUtils.newInstance(type, DEFAULTS);
  }

  /**
   * After a write larger than its block, Hadoop's stream ends with an empty block, at which its
   * reader stops even if another file has been joined to this one.
   */
  private static OutputStream inSmallWrites(OutputStream blocks) {
    return new FilterOutputStream(blocks) {
      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        for (int done = 0; done < length; done += BUFFER_BYTES) {
          out.write(bytes, start + done, Math.min(BUFFER_BYTES, length - done));
        }
      }
    };
  }
}
