package io.millrace.support.delimited.read;

import io.millrace.support.delimited.read.HeadScanner.Line;
import io.millrace.support.delimited.read.ReadOptions.Header;
import java.io.IOException;
import java.util.List;

/**
 * The separator and first line of an input for which there is no schema to look for.
 *
 * @param fields those of the header, or of the first row; none if the input is empty
 * @param titleLines how many lines above the header were passed over
 */
record HeaderGuess(String separator, List<String> fields, int titleLines) {
  static HeaderGuess of(TextInput input, ReadOptions options) throws IOException {
    List<Syntax> candidates = Syntax.candidates(options);
    try (Chunker chunker = new Chunker(input, options, candidates.get(0), 1 << 18)) {
      chunker.skipLines(options.skipLines());
      Chunker.Head head = LayoutFinder.head(chunker);
      Chunk text = chunker.take(head.end);
      String foreign = LayoutFinder.foreignContent(text);
      if (foreign != null) {
        throw text.failure(text.start, foreign);
      }
      return best(candidates, head, options.header() != Header.NONE);
    }
  }

  /**
   * The separator that gives most lines the header's number of fields, if that is more than one.
   */
  private static HeaderGuess best(List<Syntax> candidates, Chunker.Head head, boolean hasHeader) {
    HeaderGuess best = new HeaderGuess(candidates.get(0).dialect.separator(), List.of(), 0);
    long bestScore = -1;
    for (Syntax syntax : candidates) {
      List<Line> lines = new HeadScanner(syntax, head).first(LayoutFinder.SAMPLE_RECORDS);
      if (lines.isEmpty()) {
        continue;
      }
      int first = hasHeader ? belowTitle(lines) : 0;
      List<String> fields = lines.get(first).fields();
      long alike = fields.size() > 1 ? count(lines, fields.size()) : 0;
      long score = alike * (HeadScanner.MOST_FIELDS + 1) + fields.size();
      if (score > bestScore) {
        bestScore = score;
        best = new HeaderGuess(syntax.dialect.separator(), fields, first);
      }
    }
    return best;
  }

  /** Title lines fill at most half as many fields as the line of names below them. */
  private static int belowTitle(List<Line> lines) {
    long fullest = 0;
    for (int index = 0; index < lines.size(); index++) {
      List<String> fields = lines.get(index).fields();
      long filled = fields.stream().filter(field -> !field.isEmpty()).count();
      boolean usualWidth =
          2 * count(lines.subList(index, lines.size()), fields.size()) > lines.size() - index;
      if (usualWidth && filled > 1 && 2 * filled > fields.size()) {
        return 2 * fullest <= filled && areNames(fields) ? index : 0;
      }
      fullest = Math.max(fullest, filled);
    }
    return 0;
  }

  private static long count(List<Line> lines, int width) {
    return lines.stream().filter(line -> line.fields().size() == width).count();
  }

  /** Whether no field is a number or a date. */
  static boolean areNames(List<String> fields) {
    return fields.stream()
        .allMatch(field -> field.isEmpty() || field.chars().anyMatch(Character::isLetter));
  }
}
