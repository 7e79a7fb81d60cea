package io.millrace.support.hadoop.files;

import io.millrace.support.text.io.BulkStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Reads Hadoop's LZ4 and Snappy files: blocks, each its plain length and then compressed pieces
 * with their lengths. Hadoop's own reader takes a file that is cut short for a whole one.
 */
final class BlockReader extends BulkStream {
  /** What Hadoop's decompressors hold by default. */
  private static final int LARGEST_PIECE = 256 << 10;

  private final DataInputStream in;
  private final Decompressor decompressor;
  private final byte[] piece = new byte[LARGEST_PIECE];
  private int leftInBlock;

  BlockReader(InputStream in, Decompressor decompressor) {
    this.in = new DataInputStream(in);
    this.decompressor = decompressor;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    while (length > 0) {
      int count = decompress(into, start, length);
      if (count > 0) {
        leftInBlock -= count;
        return count;
      }
      if (!nextPiece()) {
        return -1;
      }
    }
    return 0;
  }

  private int decompress(byte[] into, int start, int length) throws IOException {
    try {
      return decompressor.decompress(into, start, length);
    } catch (RuntimeException e) {
      throw new IOException("a block cannot be decompressed", e);
    }
  }

  private boolean nextPiece() throws IOException {
    while (leftInBlock == 0) {
      in.mark(1);
      if (in.read() < 0) {
        return false;
      }
      in.reset();
      leftInBlock = in.readInt();
    }
    int size = leftInBlock < 0 ? -1 : in.readInt();
    if (size <= 0 || size > LARGEST_PIECE) {
      throw new IOException("its blocks are not in Hadoop's format, or larger than 256 KB");
    }
    in.readFully(piece, 0, size);
    decompressor.setInput(piece, 0, size);
    return true;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
