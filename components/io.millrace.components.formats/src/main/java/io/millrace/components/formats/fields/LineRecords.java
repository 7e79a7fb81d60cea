package io.millrace.components.formats.fields;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.LineInput;
import io.millrace.support.delimited.read.Lines;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file with a record on each line. Lines are found and split on the threads that read them. */
public final class LineRecords implements Records {
  private final String name;
  private final LineInput input;
  private final int width;
  private final boolean skipBlank;
  private final Supplier<Splitter> splitters;

  public LineRecords(
      InputFile file,
      LineInput.Options options,
      int width,
      boolean skipBlank,
      Supplier<Splitter> splitters)
      throws IOException {
    this.width = width;
    this.skipBlank = skipBlank;
    this.splitters = splitters;
    name = file.name();
    input = new LineInput(file, options);
  }

  /** The options of a component's settings, where an unset separator is any usual line end. */
  public static LineInput.Options options(
      Charset encoding,
      @Nullable String lineSeparator,
      int skipLines,
      int footerLines,
      int maxMegabytes) {
    String separator =
        lineSeparator == null || lineSeparator.isEmpty() ? "\n" : Dialect.unescape(lineSeparator);
    return new LineInput.Options(encoding, separator, skipLines, footerLines, maxMegabytes << 20);
  }

  /** A UTF-8 file's first lines that are not blank, to guess from. */
  public static List<String> sample(InputFile file) throws IOException {
    List<String> sample = new ArrayList<>();
    try (LineInput in =
        new LineInput(file, options(UTF_8, null, 0, 0, Help.MAX_RECORD_MEGABYTES))) {
      Lines lines = in.next();
      if (lines != null) {
        lines.checkEncoding();
        new String(lines.data(), lines.start(), lines.end() - lines.start(), UTF_8)
            .lines()
            .filter(line -> !line.isBlank())
            .forEach(sample::add);
      }
    }
    return sample;
  }

  @Override
  public @Nullable Piece next() throws IOException {
    Lines lines = input.next();
    return lines == null ? null : () -> new Scan(lines);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private final class Scan implements Iterator<TextTable> {
    private final Lines lines;
    private final Splitter splitter = splitters.get();
    private int at;
    private int line;

    Scan(Lines lines) {
      this.lines = lines;
      lines.checkEncoding();
      at = lines.start();
    }

    @Override
    public boolean hasNext() {
      return at < lines.end();
    }

    @Override
    public TextTable next() {
      Reread origin = new Reread(lines, at, line);
      TextTable table = new TextTable(width, lines.data(), origin);
      origin.table = table;
      for (; at < lines.end() && !table.isFull(); line++) {
        int end = splitter.splitQuickly(lines.data(), at, lines.end(), line, table);
        if (end < 0) {
          end = lines.textEnd(at);
          if (!skipBlank || !lines.isBlank(at, end)) {
            splitter.splitOrFail(lines.data(), at, end, line, table);
          }
        }
        at = lines.after(end);
      }
      if (!hasNext()) {
        lines.counted(line);
      }
      return table;
    }
  }

  /** Finds a rejected row's line again. Rows are asked for in order. */
  private final class Reread implements TextTable.Origin {
    private final Lines lines;
    private @Nullable TextTable table;
    private int at;
    private int line;

    Reread(Lines lines, int at, int line) {
      this.lines = lines;
      this.at = at;
      this.line = line;
    }

    @Override
    public String source() {
      return name;
    }

    @Override
    public String record(int row) {
      for (long wanted = requireNonNull(table).line(row) - lineOffset(); line < wanted; line++) {
        at = lines.after(lines.textEnd(at));
      }
      return new String(lines.data(), at, lines.textEnd(at) - at, UTF_8);
    }

    @Override
    public long lineOffset() {
      return lines.firstLine();
    }
  }
}
