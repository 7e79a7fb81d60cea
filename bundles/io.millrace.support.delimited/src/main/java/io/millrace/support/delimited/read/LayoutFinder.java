package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.read.HeadScanner.Line;
import io.millrace.support.delimited.read.ReadOptions.Header;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds an input's separator and header, and leaves its chunker at the first row. */
final class LayoutFinder {
  static final int SAMPLE_RECORDS = 50;

  private static final int MOST_TITLE_LINES = 1000;
  private static final int LONGEST_HEAD = 4 << 20;
  private static final int MOST_NAMES_SHOWN = 8;

  private final Schema schema;
  private final ReadOptions options;
  private final List<Syntax> candidates;
  private final List<String> foldedNames = new ArrayList<>();

  /** How well a line does as the header: for each column, its field or -1. */
  private record Match(Syntax syntax, Line line, List<Integer> fields, int missing) {}

  LayoutFinder(Schema schema, ReadOptions options) {
    this.schema = schema;
    this.options = options;
    candidates = Syntax.candidates(options);
    for (Column column : schema.columns()) {
      foldedNames.add(fold(column.sourceName()));
    }
  }

  Syntax preferredSyntax() {
    return candidates.get(0);
  }

  Layout find(Chunker chunker) throws IOException {
    chunker.skipLines(options.skipLines());
    return options.header() == Header.NAMES ? byName(chunker) : byPosition(chunker);
  }

  /** Enough of an input to hold a record, unless that is very long. */
  static Chunker.Head head(Chunker chunker) throws IOException {
    Chunker.Head head = chunker.peek(1 << 16);
    return head.end == head.start ? chunker.peek(LONGEST_HEAD) : head;
  }

  private Layout byPosition(Chunker chunker) throws IOException {
    Syntax syntax = preferredSyntax();
    Chunker.Head head = head(chunker);
    if (candidates.size() > 1 && schema.size() > 1) {
      syntax = bestFitting(head, chunker.origin());
    }
    if (options.header() == Header.IGNORED) {
      for (Line header : new HeadScanner(syntax, head).first(1)) {
        Chunk taken = chunker.take(header.end());
        if (header.fields().isEmpty()) {
          throw taken.failure(
              header.start(), "the header's quotes do not match; pass over it with skipLines");
        }
        chunker.origin().count(taken);
      }
    }
    return Layout.inOrder(syntax, schema.size());
  }

  /** The syntax under which most of the first records have a field for each column. */
  private Syntax bestFitting(Chunker.Head head, Origin origin) {
    Syntax best = preferredSyntax();
    Syntax rival = null;
    int most = 0;
    for (Syntax syntax : candidates) {
      int fitting = 0;
      for (Line line : new HeadScanner(syntax, head).first(SAMPLE_RECORDS)) {
        fitting += line.fields().size() == schema.size() ? 1 : 0;
      }
      if (fitting > most) {
        most = fitting;
        best = syntax;
        rival = null;
      } else if (fitting == most && most > 0) {
        rival = syntax;
      }
    }
    if (rival != null) {
      throw new JobException(
          String.format(
              "%s: both %s and %s give %s fields a line; set separator",
              origin.name(), shown(best), shown(rival), schema.size()));
    }
    return best;
  }

  private static String shown(Syntax syntax) {
    return "'" + syntax.dialect.separator().replace("\t", "\\t") + "'";
  }

  private Layout byName(Chunker chunker) throws IOException {
    Chunker.Head head = chunker.peek(0);
    Match best = bestMatch(head);
    if ((best == null || best.missing > 0) && !head.whole) {
      head = chunker.peek(LONGEST_HEAD);
      best = bestMatch(head);
    }
    if (head.whole && preferredSyntax().isBlank(head.data, head.start, head.end)) {
      chunker.origin().count(chunker.take(head.end));
      return Layout.inOrder(preferredSyntax(), schema.size());
    }
    if (best == null || best.missing > 0) {
      throw noHeader(chunker.take(head.end), best);
    }
    Syntax syntax =
        isSpaced(head, best) ? new Syntax(best.syntax.dialect, options, true) : best.syntax;
    Chunk header = chunker.take(best.line.end());
    header.checkEncoding(header.end);
    checkUnambiguous(best, header);
    chunker.origin().count(header);
    return new Layout(syntax, best.fields, best.line.fields().size());
  }

  /** Where a space follows each of the header's separators, it is layout in the rows too. */
  private static boolean isSpaced(Chunker.Head head, Match header) {
    Line line = header.line;
    String text = new String(head.data, line.start(), line.end() - line.start(), UTF_8);
    String spaced = Pattern.quote(header.syntax.dialect.separator() + " ");
    return line.fields().size() > 1
        && text.indexOf(header.syntax.quote) < 0
        && text.split(spaced, -1).length == line.fields().size();
  }

  /** The first line that holds all the names, or else the first that holds the most. */
  private @Nullable Match bestMatch(Chunker.Head head) {
    Match best = null;
    HeadScanner[] scanners = new HeadScanner[candidates.size()];
    int at = head.start;
    for (int line = 0; line <= MOST_TITLE_LINES && at >= 0 && at < head.end; line++) {
      for (int i = 0; i < scanners.length; i++) {
        scanners[i] = line == 0 ? new HeadScanner(candidates.get(i), head) : scanners[i];
        Match match = match(candidates.get(i), scanners[i].at(at));
        if (match.missing == 0) {
          return match;
        }
        best = best == null || match.missing < best.missing ? match : best;
      }
      at = preferredSyntax().nextLine(head.data, at, head.end);
    }
    return best;
  }

  private Match match(Syntax syntax, Line line) {
    List<String> names = line.fields();
    Map<String, List<Integer>> byName = new HashMap<>();
    for (int field = 0; field < names.size(); field++) {
      String folded = fold(names.get(field));
      byName.putIfAbsent(folded, new ArrayList<>());
      requireNonNull(byName.get(folded)).add(field);
    }
    List<Integer> fields = new ArrayList<>();
    int missing = 0;
    for (int index = 0; index < schema.size(); index++) {
      List<Integer> alike = byName.getOrDefault(foldedNames.get(index), List.of());
      fields.add(alike.isEmpty() ? -1 : choose(index, alike, names));
      missing += alike.isEmpty() ? 1 : 0;
    }
    return new Match(syntax, line, fields, missing);
  }

  /**
   * Among fields named alike, the one with the column's exact name; or in order, if the schema has
   * that name as often as the header. Returns -1 if neither decides.
   */
  private int choose(int index, List<Integer> alike, List<String> names) {
    if (alike.size() == 1) {
      return alike.get(0);
    }
    String wanted = schema.column(index).sourceName();
    List<Integer> exact = new ArrayList<>(alike);
    exact.removeIf(field -> !names.get(field).equals(wanted));
    List<Integer> namesakes = new ArrayList<>();
    for (int other = 0; other < schema.size(); other++) {
      if (schema.column(other).sourceName().equals(wanted)) {
        namesakes.add(other);
      }
    }
    if (exact.size() == 1) {
      return exact.get(0);
    }
    return exact.size() == namesakes.size() ? exact.get(namesakes.indexOf(index)) : -1;
  }

  private void checkUnambiguous(Match match, Chunk header) {
    int index = match.fields.indexOf(-1);
    if (index >= 0) {
      throw header.failure(
          match.line.start(),
          "the header has more than one field named like '"
              + schema.column(index).sourceName()
              + "'; give the column the exact name as its source, or set bindBy: position");
    }
  }

  private JobException noHeader(Chunk head, @Nullable Match best) {
    String foreign = foreignContent(head);
    if (foreign != null) {
      return head.failure(head.start, foreign);
    }
    if (best == null || best.missing == schema.size()) {
      head.checkEncoding(head.end);
      List<String> wanted = schema.columns().stream().map(Column::sourceName).toList();
      return head.failure(
          head.start,
          "no line holds the names "
              + listed(wanted)
              + "; set header: false if the file has no header, separator if it has an unusual one,"
              + " or bindBy: position if its names differ");
    }
    head.checkEncoding(best.line.end());
    List<String> missing = new ArrayList<>();
    List<String> unused = new ArrayList<>(best.line.fields());
    for (int index = 0; index < schema.size(); index++) {
      String folded = foldedNames.get(index);
      if (best.line.fields().stream().noneMatch(name -> fold(name).equals(folded))) {
        missing.add(schema.column(index).sourceName());
      }
      unused.removeIf(name -> name.isEmpty() || fold(name).equals(folded));
    }
    return head.failure(
        best.line.start(),
        "the header lacks "
            + listed(missing)
            + (unused.isEmpty() ? "" : " (it has " + listed(unused) + ")")
            + "; give such a column its name in the file as source, or take it out of the schema");
  }

  /** Says what an input is, if it is plainly not text in its encoding. */
  static @Nullable String foreignContent(Chunk head) {
    String start =
        new String(head.data, head.start, Math.min(64, head.end - head.start), ISO_8859_1);
    if (start.startsWith("PK\3\4")) {
      return "this is a zip archive or an Excel workbook, not delimited text";
    }
    return start.indexOf('\0') < 0
        ? null
        : "the text holds zero bytes; if it is UTF-16, set encoding to UTF-16LE or UTF-16BE";
  }

  private static String listed(List<String> names) {
    StringJoiner text = new StringJoiner(", ", "", names.size() > MOST_NAMES_SHOWN ? ", ..." : "");
    names.stream().limit(MOST_NAMES_SHOWN).map(ValueException::quote).forEach(text::add);
    return text.toString();
  }

  /** A spreadsheet's cell may break its name over lines, and a Mac may decompose its accents. */
  private static String fold(String name) {
    String folded = Names.fold(name).replace("\n", "").replace("\r", "");
    boolean ascii = folded.getBytes(UTF_8).length == folded.length();
    return ascii ? folded : Normalizer.normalize(folded, Normalizer.Form.NFC);
  }
}
