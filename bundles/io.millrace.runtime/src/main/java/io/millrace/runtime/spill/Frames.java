package io.millrace.runtime.spill;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * What tasks send: a key for the shuffle, a kind, a channel, and then a batch or other bytes. They
 * live for one run, so they carry no version.
 */
public final class Frames {
  /** Rows for the driver. */
  public static final byte ROWS = 0;

  /** Rows for other tasks. */
  public static final byte SHUFFLED = 1;

  /** A task's last frame, which says how it went. */
  public static final byte END = 2;

  private static final int KIND = Long.BYTES;
  private static final int CHANNEL = KIND + 1;
  private static final int CONTENT = CHANNEL + Integer.BYTES;

  private Frames() {}

  public static byte[] of(long key, byte kind, int channel, Batch rows) {
    BatchCodec codec = new BatchCodec(rows.schema());
    ByteBuffer content = codec.encode(rows);
    if (codec.hasReferences()) {
      throw new JobException(
          "a document holds a Java object, or is nested too deeply, to go to another process; run the job with --engine local");
    }
    return of(key, kind, channel, content);
  }

  public static byte[] of(long key, byte kind, int channel, ByteBuffer content) {
    byte[] frame = new byte[CONTENT + content.remaining()];
    ByteBuffer.wrap(frame).putLong(key).put(kind).putInt(channel).put(content);
    return frame;
  }

  public static long key(byte[] frame) {
    return ByteBuffer.wrap(frame).getLong();
  }

  public static byte kind(byte[] frame) {
    return frame[KIND];
  }

  public static int channel(byte[] frame) {
    return ByteBuffer.wrap(frame).getInt(CHANNEL);
  }

  public static Batch rows(byte[] frame, Schema schema) {
    return new BatchCodec(schema).decode(ByteBuffer.wrap(frame).position(CONTENT));
  }

  public static ByteBuffer bytes(byte[] frame) {
    return ByteBuffer.wrap(frame).position(CONTENT);
  }

  public static InputStream content(byte[] frame) {
    return new ByteArrayInputStream(frame, CONTENT, frame.length - CONTENT);
  }
}
