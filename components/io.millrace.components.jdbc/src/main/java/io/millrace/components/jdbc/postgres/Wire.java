package io.millrace.components.jdbc.postgres;

/** The constants and big-endian numbers of COPY's binary format. */
final class Wire {
  /** The signature, no flags and no header extension. */
  static final byte[] HEADER = {
    'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xFF, '\r', '\n', 0, 0, 0, 0, 0, 0, 0, 0, 0
  };

  /** PostgreSQL counts from 2000-01-01. */
  static final long EPOCH_DAYS = 10_957;

  static final long EPOCH_SECONDS = EPOCH_DAYS * 86_400;
  static final long MICROS = 1_000_000;

  private Wire() {}

  // Shifts, since a VarHandle is slow until it is compiled, and slow to compile.
  static short getShort(byte[] data, int at) {
    return (short) (data[at] << 8 | (data[at + 1] & 0xFF));
  }

  static int getInt(byte[] data, int at) {
    return data[at] << 24
        | (data[at + 1] & 0xFF) << 16
        | (data[at + 2] & 0xFF) << 8
        | (data[at + 3] & 0xFF);
  }

  static long getLong(byte[] data, int at) {
    return (long) getInt(data, at) << 32 | (getInt(data, at + Integer.BYTES) & 0xFFFFFFFFL);
  }

  /** Reads a signed number of 1, 2, 4 or 8 bytes. */
  static long get(byte[] data, int at, int width) {
    if (width == Integer.BYTES) {
      return getInt(data, at);
    }
    return width == Long.BYTES ? getLong(data, at) : width == 1 ? data[at] : getShort(data, at);
  }

  static int putShort(byte[] data, int at, int value) {
    data[at] = (byte) (value >> 8);
    data[at + 1] = (byte) value;
    return at + Short.BYTES;
  }

  static int putInt(byte[] data, int at, int value) {
    data[at] = (byte) (value >> 24);
    data[at + 1] = (byte) (value >> 16);
    data[at + 2] = (byte) (value >> 8);
    data[at + 3] = (byte) value;
    return at + Integer.BYTES;
  }

  static int putLong(byte[] data, int at, long value) {
    return putInt(data, putInt(data, at, (int) (value >> 32)), (int) value);
  }

  /** Writes a number in 1, 2, 4 or 8 bytes. */
  static void put(byte[] data, int at, int width, long value) {
    if (width == Integer.BYTES) {
      putInt(data, at, (int) value);
    } else if (width == Long.BYTES) {
      putLong(data, at, value);
    } else if (width == 1) {
      data[at] = (byte) value;
    } else {
      putShort(data, at, (int) value);
    }
  }
}
