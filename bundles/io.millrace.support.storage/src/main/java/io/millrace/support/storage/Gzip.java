package io.millrace.support.storage;

import io.millrace.support.delimited.value.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes one gzip member from pieces that are compressed apart, so that threads can share the work.
 * Each piece ends on a byte boundary and refers to no other, which lets them be joined as they are.
 */
public final class Gzip {
  private static final byte[] HEADER = {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, -1};
  private static final byte[] EMPTY_LAST_BLOCK = {3, 0};
  private static final int LEAST_ROOM = 1 << 16;

  private final OutputStream out;
  private final CRC32 checksum = new CRC32();
  private int size;

  /** Starts a member. */
  public Gzip(OutputStream out) throws IOException {
    this.out = out;
    out.write(HEADER);
  }

  /** Whether a file's name says that it is compressed so. */
  public static boolean isNamed(String name) {
    return name.regionMatches(true, name.length() - 3, ".gz", 0, 3);
  }

  static boolean isMagic(byte[] start) {
    return start.length >= 2 && start[0] == HEADER[0] && start[1] == HEADER[1];
  }

  /** Compresses a piece, on any thread. */
  public static TextBuffer compress(TextBuffer plain) {
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try {
      deflater.setInput(plain.array(), 0, plain.size());
      TextBuffer packed = new TextBuffer(LEAST_ROOM);
      int written;
      do {
        byte[] room = packed.reserve(LEAST_ROOM);
        written = deflater.deflate(room, packed.size(), LEAST_ROOM, Deflater.SYNC_FLUSH);
        packed.setSize(packed.size() + written);
      } while (written == LEAST_ROOM);
      return packed;
    } finally {
      deflater.end();
    }
  }

  /** Writes the next piece, given as it was and as {@link #compress} made it. */
  public void write(TextBuffer plain, TextBuffer packed) throws IOException {
    checksum.update(plain.array(), 0, plain.size());
    size += plain.size();
    packed.writeTo(out);
  }

  public void finish() throws IOException {
    ByteBuffer end = ByteBuffer.allocate(EMPTY_LAST_BLOCK.length + 2 * Integer.BYTES);
    end.order(ByteOrder.LITTLE_ENDIAN).put(EMPTY_LAST_BLOCK);
    out.write(end.putInt((int) checksum.getValue()).putInt(size).array());
  }
}
