package io.millrace.components.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The texts that an xlsx workbook's cells refer to by number, packed as UTF-8. */
final class SharedTexts {
  private static final int PAGE_BYTES = 256 << 10;
  private static final int PAGE_TEXTS = 1 << 9;

  private final long mostBytes = Runtime.getRuntime().maxMemory() / 2;
  private final String file;
  private final List<byte[]> pages = new ArrayList<>();

  /** For each text its page, start and length. */
  private final List<int[]> places = new ArrayList<>();

  private int used;
  private int size;
  private long bytes;

  SharedTexts(String file) {
    this.file = file;
  }

  void add(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    bytes += encoded.length + 3L * Integer.BYTES;
    if (bytes > mostBytes) {
      throw new JobException(
          file
              + " has more than "
              + (mostBytes >> 20)
              + " MB of different texts, which is half of the heap; raise -Xmx in JAVA_OPTS");
    }
    if (pages.isEmpty() || used + encoded.length > pages.get(pages.size() - 1).length) {
      int likely = (int) Math.min(PAGE_BYTES, 4 * bytes);
      pages.add(new byte[Math.max(likely, encoded.length)]);
      used = 0;
    }
    if (size % PAGE_TEXTS == 0) {
      places.add(new int[3 * PAGE_TEXTS]);
    }
    System.arraycopy(encoded, 0, pages.get(pages.size() - 1), used, encoded.length);
    int[] place = places.get(size / PAGE_TEXTS);
    int at = 3 * (size++ % PAGE_TEXTS);
    place[at] = pages.size() - 1;
    place[at + 1] = used;
    place[at + 2] = encoded.length;
    used += encoded.length;
  }

  String get(int number) {
    int[] place = places.get(Objects.checkIndex(number, size) / PAGE_TEXTS);
    int at = 3 * (number % PAGE_TEXTS);
    return new String(pages.get(place[at]), place[at + 1], place[at + 2], UTF_8);
  }
}
