package io.millrace.components.formats.parquet;

import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/** Parquet's mix of repeated and bit-packed runs, which holds levels and dictionary indexes. */
final class Runs {
  private static final int GROUP = 8;

  private final byte[] data;
  private final int end;
  private final int width;
  private int at;
  private long left;
  private int repeated;

  /** Where the next packed value starts, or -1 in a repeated run. */
  private long bit = -1;

  Runs(byte[] data, int start, int end, int width) {
    this.data = data;
    this.end = end;
    this.width = Objects.checkIndex(width, Integer.SIZE + 1);
    at = start;
  }

  static int widthOf(int largest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
  }

  /** Passes over the next values if they are one run of this value. */
  boolean skipIfAll(int value, int count) throws IOException {
    startRun();
    boolean all = bit < 0 && repeated == value && left >= count;
    left -= all ? count : 0;
    return all;
  }

  int[] read(int count) throws IOException {
    int[] values = new int[count];
    for (int done = 0; done < count; ) {
      startRun();
      int stop = done + (int) Math.min(left, count - done);
      if (bit < 0) {
        Arrays.fill(values, done, stop, repeated);
      } else {
        unpack(values, done, stop);
      }
      left -= stop - done;
      done = stop;
    }
    return values;
  }

  private void unpack(int[] values, int from, int to) {
    long mask = (1L << width) - 1;
    long next = bit;
    for (int index = from; index < to; index++, next += width) {
      values[index] = (int) (Words.get(data, (int) (next >>> 3)) >>> (next & 7) & mask);
    }
    bit = next;
  }

  private void startRun() throws IOException {
    while (left == 0) {
      if (at >= end) {
        throw new IOException("a page has fewer values than it states");
      }
      long header = 0;
      int shift = 0;
      do {
        header |= (long) (data[at] & 0x7F) << shift;
        shift += 7;
      } while (data[at++] < 0 && shift < 35);
      if ((header & 1) == 0) {
        left = header >>> 1;
        bit = -1;
        repeated = (int) (Words.get(data, at) & ((1L << width) - 1));
        at += (width + 7) / Byte.SIZE;
      } else {
        left = (header >>> 1) * GROUP;
        bit = (long) at * Byte.SIZE;
        at = (int) Math.min(end, at + (header >>> 1) * width);
      }
    }
  }

  /** Writes values as one run: a repeated one if they are all the same. */
  static void write(int[] values, int count, int width, TextBuffer out) {
    int same = 0;
    while (same < count && values[same] == values[0]) {
      same++;
    }
    if (same == count) {
      writeRepeated(count == 0 ? 0 : values[0], count, width, out);
      return;
    }
    int groups = (count + GROUP - 1) / GROUP;
    writeHeader(groups << 1 | 1, out);
    byte[] data = out.reserve(groups * width);
    int at = out.size();
    long bits = 0;
    int held = 0;
    for (int index = 0; index < groups * GROUP; index++) {
      bits |= (long) (index < count ? values[index] : 0) << held;
      held += width;
      Words.set(data, at, bits);
      at += held >>> 3;
      bits >>>= held & ~7;
      held &= 7;
    }
    out.setSize(at);
  }

  static void writeRepeated(int value, int count, int width, TextBuffer out) {
    writeHeader(count << 1, out);
    Words.set(out.reserve(Long.BYTES), out.size(), value);
    out.setSize(out.size() + (width + 7) / Byte.SIZE);
  }

  private static void writeHeader(int header, TextBuffer out) {
    int rest = header;
    for (; rest > 0x7F; rest >>>= 7) {
      out.append((byte) (rest | 0x80));
    }
    out.append((byte) rest);
  }
}
