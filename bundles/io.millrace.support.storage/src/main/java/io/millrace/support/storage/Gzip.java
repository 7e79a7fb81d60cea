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
  private static final int TRAILER = 2 * Integer.BYTES;
  private static final int CRC_POLYNOMIAL = 0xEDB88320;

  private final OutputStream out;
  private int checksum;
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

  /** Compresses a piece, on any thread or machine. Its checksum and size follow it. */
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
      CRC32 own = new CRC32();
      own.update(plain.array(), 0, plain.size());
      packed.append(
          ByteBuffer.allocate(TRAILER).putInt((int) own.getValue()).putInt(plain.size()).array());
      return packed;
    } finally {
      deflater.end();
    }
  }

  /** Writes the next piece that {@link #compress} made. */
  public void write(ByteBuffer piece) throws IOException {
    int end = piece.limit() - TRAILER;
    int length = piece.getInt(end + Integer.BYTES);
    checksum = shifted(checksum, length) ^ piece.getInt(end);
    size += length;
    out.write(piece.array(), piece.arrayOffset() + piece.position(), end - piece.position());
  }

  /** A CRC is linear: that of two texts is the second's, plus the first's times x to its bits. */
  private static int shifted(int crc, int bytes) {
    int result = crc;
    int power = Integer.MIN_VALUE >>> Byte.SIZE;
    for (int left = bytes; left > 0; left >>= 1) {
      result = (left & 1) == 0 ? result : product(result, power);
      power = product(power, power);
    }
    return result;
  }

  /** Multiplies polynomials, whose highest bit is the constant, modulo the CRC's. */
  private static int product(int left, int right) {
    int sum = 0;
    int term = right;
    for (int bits = left; bits != 0; bits <<= 1) {
      sum ^= bits < 0 ? term : 0;
      term = (term >>> 1) ^ ((term & 1) == 0 ? 0 : CRC_POLYNOMIAL);
    }
    return sum;
  }

  public void finish() throws IOException {
    ByteBuffer end = ByteBuffer.allocate(EMPTY_LAST_BLOCK.length + 2 * Integer.BYTES);
    end.order(ByteOrder.LITTLE_ENDIAN).put(EMPTY_LAST_BLOCK);
    out.write(end.putInt(checksum).putInt(size).array());
  }
}
