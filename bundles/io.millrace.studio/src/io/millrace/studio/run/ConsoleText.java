package io.millrace.studio.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

/** The end of what a job has printed. Any thread may use it. */
final class ConsoleText {
  private static final int MOST_CHARACTERS = 400_000;
  private static final int LONGEST_LINE = 5_000;

  /** The text from some point on, and where it ends in all that was printed. */
  record Tail(String text, long end, boolean continues) {}

  private final StringBuilder kept = new StringBuilder();
  private long dropped;

  /** Takes a stream's lines until it ends. */
  void drain(InputStream stream) throws IOException {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        add(line);
      }
    }
  }

  synchronized void add(String line) {
    kept.append(line, 0, Math.min(line.length(), LONGEST_LINE))
        .append(line.length() > LONGEST_LINE ? " …\n" : "\n");
    if (kept.length() > MOST_CHARACTERS) {
      int cut = kept.indexOf("\n", MOST_CHARACTERS / 2) + 1;
      kept.delete(0, cut);
      dropped += cut;
    }
  }

  /** What follows {@code seen}; or all that is kept, if a reader would by now hold too much. */
  synchronized Tail after(long seen, int held) {
    long end = dropped + kept.length();
    if (seen >= dropped && held <= MOST_CHARACTERS) {
      return new Tail(kept.substring((int) (seen - dropped)), end, true);
    }
    return new Tail(
        "… earlier output is not kept\n"
            + kept.substring(kept.indexOf("\n", kept.length() / 4) + 1),
        end,
        false);
  }
}
