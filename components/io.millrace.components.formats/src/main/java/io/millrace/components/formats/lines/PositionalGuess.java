package io.millrace.components.formats.lines;

import io.millrace.api.FileFormat;
import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.fields.ColumnGuess;
import io.millrace.components.formats.fields.LineRecords;
import io.millrace.support.delimited.read.JavaNames;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Finds fields between the positions at which all of a file's first lines have a space. */
final class PositionalGuess {
  private PositionalGuess() {}

  static FileFormat.Guess of(InputFile file) throws IOException {
    List<int[]> lines =
        LineRecords.sample(file).stream().map(line -> line.codePoints().toArray()).toList();
    BitSet filled = new BitSet();
    for (int[] line : lines) {
      IntStream.range(0, line.length).filter(at -> line[at] != ' ').forEach(filled::set);
    }
    if (filled.isEmpty()) {
      throw new JobException(file.name() + " has no line to take the columns from");
    }
    List<List<String>> columns = new ArrayList<>();
    StringJoiner widths = new StringJoiner(",");
    for (int start = 0; start >= 0; ) {
      int next = filled.nextSetBit(filled.nextClearBit(filled.nextSetBit(start)));
      widths.add(next < 0 ? "*" : Integer.toString(next - start));
      columns.add(texts(lines, start, next < 0 ? Integer.MAX_VALUE : next));
      start = next;
    }
    List<String> notes =
        new ArrayList<>(
            List.of("fields with no space between them are taken for one; check the widths"));
    boolean header =
        columns.stream().allMatch(texts -> texts.get(0).matches("\\p{L}.*"))
            && columns.stream()
                .anyMatch(texts -> typed("", texts, 1, note -> {}).type().kind() != Kind.STRING);
    List<Column> schema = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (List<String> texts : columns) {
      String name = header ? JavaNames.javaName(texts.get(0)) : "column" + (schema.size() + 1);
      while (!taken.add(name)) {
        name += "_";
      }
      schema.add(typed(name, texts, header ? 1 : 0, notes::add));
    }
    Map<String, String> settings = new LinkedHashMap<>(Map.of("widths", widths.toString()));
    if (header) {
      settings.put("skipLines", "1");
    }
    return new FileFormat.Guess(new Schema(schema), settings, notes);
  }

  private static List<String> texts(List<int[]> lines, int start, int end) {
    return lines.stream()
        .map(
            line ->
                start >= line.length
                    ? ""
                    : new String(line, start, Math.min(end, line.length) - start).strip())
        .toList();
  }

  private static Column typed(String name, List<String> texts, int first, Consumer<String> notes) {
    ColumnGuess guess = new ColumnGuess();
    texts.subList(first, texts.size()).forEach(text -> guess.add(text, false));
    return guess.conclude(Column.of(name, DataType.STRING), notes);
  }
}
