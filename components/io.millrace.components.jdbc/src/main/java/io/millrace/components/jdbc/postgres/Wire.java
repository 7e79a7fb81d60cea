package io.millrace.components.jdbc.postgres;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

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

  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  private Wire() {}

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.BIG_ENDIAN);
  }

  static short getShort(byte[] data, int at) {
    return (short) SHORTS.get(data, at);
  }

  static int getInt(byte[] data, int at) {
    return (int) INTS.get(data, at);
  }

  static long getLong(byte[] data, int at) {
    return (long) LONGS.get(data, at);
  }

  static int putShort(byte[] data, int at, int value) {
    SHORTS.set(data, at, (short) value);
    return at + Short.BYTES;
  }

  static int putInt(byte[] data, int at, int value) {
    INTS.set(data, at, value);
    return at + Integer.BYTES;
  }

  static int putLong(byte[] data, int at, long value) {
    LONGS.set(data, at, value);
    return at + Long.BYTES;
  }
}
