package io.millrace.studio.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/**
 * The end of what a job has printed. It is kept as bytes, since most of a flood is dropped unseen.
 * Any thread may use it.
 */
final class ConsoleText {
  private static final int MOST_BYTES = 400_000;
  private static final int LONGEST_LINE = 5_000;
  private static final int CHUNK = 1 << 16;

  /** The text from some point on, and where it ends in all that was printed. */
  record Tail(String text, long end, boolean continues) {}

  private final byte[] kept = new byte[MOST_BYTES + CHUNK];
  private int size;
  private long dropped;

  /** Takes a stream's lines until it ends. Those of two streams do not mix. */
  void drain(InputStream stream) throws IOException {
    byte[] chunk = new byte[CHUNK];
    int filled = 0;
    for (int count; (count = stream.read(chunk, filled, CHUNK - filled)) >= 0; ) {
      filled += count;
      int whole = filled;
      while (whole > 0 && chunk[whole - 1] != '\n') {
        whole--;
      }
      add(chunk, whole);
      // Of a line that goes on and on, only what could be shown is held.
      filled = Math.min(filled - whole, CHUNK / 2);
      System.arraycopy(chunk, whole, chunk, 0, filled);
    }
    if (filled > 0) {
      chunk[filled] = '\n';
      add(chunk, filled + 1);
    }
  }

  private synchronized void add(byte[] lines, int length) {
    System.arraycopy(lines, 0, kept, size, length);
    size += length;
    if (size > MOST_BYTES) {
      int cut = lineAfter(size - MOST_BYTES / 2);
      size -= cut;
      System.arraycopy(kept, cut, kept, 0, size);
      dropped += cut;
    }
  }

  /** Adds a message of the studio's own. */
  void add(String line) {
    byte[] bytes = (shortened(line) + "\n").getBytes(UTF_8);
    add(bytes, bytes.length);
  }

  /** How much has been printed. */
  synchronized long end() {
    return dropped + size;
  }

  /** What follows {@code seen}; or the last part, if a reader would by now hold too much. */
  synchronized Tail after(long seen, int held) {
    return seen >= dropped && held <= MOST_BYTES
        ? new Tail(textFrom((int) (seen - dropped)), end(), true)
        : new Tail("… earlier output is not kept\n" + textFrom(lineAfter(size / 4)), end(), false);
  }

  private int lineAfter(int position) {
    int at = position;
    while (kept[at] != '\n') {
      at++;
    }
    return at + 1;
  }

  private String textFrom(int start) {
    StringBuilder text = new StringBuilder(size - start);
    new String(kept, start, size - start, UTF_8)
        .lines()
        .forEach(line -> text.append(shortened(line)).append('\n'));
    return text.toString();
  }

  private static String shortened(String line) {
    return line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + " …" : line;
  }
}
