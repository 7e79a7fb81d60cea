package io.millrace.support.delimited.read;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Source;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Divisible;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads delimited text from streams, one after another, as splits. Handing out a split only reads
 * bytes and finds where their last record ends; scanning and parsing happen in the split. A small
 * input is one split, which also opens it.
 */
public final class DelimitedReader implements Divisible.Whole {
  /** Fits a core's cache with its index, and stays below what G1 treats as a huge object. */
  private static final int CHUNK_BYTES = 256 << 10;

  private final List<? extends TextInput> inputs;
  private final Schema schema;
  private final ReadOptions options;
  private final int chunkBytes;
  private final LayoutFinder finder;
  private final CellPool cells = new CellPool();
  private final Consumer<String> notes;
  private final Set<String> noted = ConcurrentHashMap.newKeySet();
  private final Set<Reading> unfinished = ConcurrentHashMap.newKeySet();

  private @Nullable Function<Column, FixedFormat> fixedFormats;

  /** In a task, what it reads of each input; else empty. */
  private List<Stretch> stretches = List.of();

  private int started;
  private @Nullable Reading current;
  private long recordsLeft;
  private volatile double progress;

  /**
   * Opens nothing yet.
   *
   * @param notes takes what the summary should say, each sentence once
   */
  public DelimitedReader(
      List<? extends TextInput> inputs,
      Schema schema,
      ReadOptions options,
      Consumer<String> notes) {
    this(inputs, schema, options, notes, CHUNK_BYTES);
  }

  DelimitedReader(
      List<? extends TextInput> inputs,
      Schema schema,
      ReadOptions options,
      Consumer<String> notes,
      int chunkBytes) {
    this.inputs = inputs;
    this.schema = schema;
    this.options = options;
    this.notes = notes;
    this.chunkBytes = chunkBytes;
    finder = new LayoutFinder(schema, options);
    recordsLeft = options.limit();
  }

  /** Reads each column in a format that is known. Call it before the first split is asked for. */
  public DelimitedReader with(Function<Column, FixedFormat> formats) {
    fixedFormats = formats;
    return this;
  }

  /** Opens a part that {@link #divide} made of the same inputs. */
  public static DelimitedReader ofPart(
      Object part,
      List<? extends TextInput> inputs,
      Schema schema,
      ReadOptions options,
      Consumer<String> notes) {
    BiFunction<String, Long, ? extends TextInput> finder = TextInput.finder(inputs);
    List<Stretch> stretches = ((Division.Part) part).stretches();
    List<TextInput> own = new ArrayList<>();
    for (Stretch stretch : stretches) {
      own.add(finder.apply(stretch.input(), stretch.size()));
    }
    DelimitedReader reader = new DelimitedReader(own, schema, options, notes);
    reader.stretches = stretches;
    return reader;
  }

  /**
   * Opens files. With no schema they are read once more to find it, and no engine will divide them.
   */
  public static Source.Rows open(
      List<? extends TextInput> inputs,
      @Nullable Schema schema,
      ReadOptions options,
      Consumer<String> notes)
      throws IOException {
    if (schema != null) {
      return new DelimitedReader(inputs, schema, options, notes);
    }
    SchemaGuess guess = SchemaGuess.of(inputs, options, Long.MAX_VALUE);
    guess.notes().forEach(notes);
    return Source.Rows.of(
        guess.schema(), new DelimitedReader(inputs, guess.schema(), guess.options(), notes));
  }

  @Override
  public @Nullable String obstacle(boolean elsewhere) {
    return options.limit() == ReadOptions.NO_LIMIT
        ? TextInput.obstacle(inputs, elsewhere)
        : "it has a limit";
  }

  @Override
  public List<? extends Serializable> divide(int wanted) throws IOException {
    return Division.of(inputs, wanted, input -> OpenInput.of(input, options, finder, chunkBytes));
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Split next() throws IOException {
    while (recordsLeft > 0 && (current != null || started < inputs.size())) {
      if (current == null) {
        Stretch stretch =
            stretches.isEmpty() || stretches.get(started).isAll() ? null : stretches.get(started);
        TextInput input = inputs.get(started++);
        long size = input.size();
        if (stretch == null
            && size >= 0
            && size < chunkBytes
            && options.limit() == ReadOptions.NO_LIMIT) {
          progress = (double) started / inputs.size();
          return output -> readWhole(input, output);
        }
        current = new Reading(input);
        if (stretch != null) {
          current.confineTo(stretch);
        }
      }
      Split split = current.next();
      if (split != null) {
        progress = (started - 1 + current.share()) / inputs.size();
        return split;
      }
      current = null;
    }
    return null;
  }

  private void readWhole(TextInput input, Output output) throws Exception {
    Reading reading = new Reading(input);
    for (Split split = reading.next(); split != null; split = reading.next()) {
      split.read(output);
    }
  }

  @Override
  public double progress() {
    return progress;
  }

  @Override
  public void close() throws IOException {
    for (Reading reading : unfinished) {
      reading.close();
    }
  }

  private void note(String message) {
    if (noted.add(message)) {
      notes.accept(message);
    }
  }

  /** One input, from its opening until its last split has been read. */
  private final class Reading {
    private final TextInput input;
    private final OpenInput open;

    /** The splits not yet read, and one more until all are handed out. */
    private final AtomicInteger holders = new AtomicInteger(1);

    private Chunker chunker;
    private @Nullable InputRows rows;
    private long bytesTaken;

    Reading(TextInput input) throws IOException {
      this.input = input;
      open = open();
      chunker = open.chunker();
      unfinished.add(this);
    }

    /** The layout and the formats are still those that the input's start gives. */
    void confineTo(Stretch stretch) throws IOException {
      chunker = new Chunker(input, options, finder.preferredSyntax(), chunkBytes);
      chunker.confineTo(stretch);
      Chunk first = open.next();
      if (first == null) {
        throw new JobException(input.name() + " has changed since the job started");
      }
      rows = rowsFrom(first);
    }

    private OpenInput open() throws IOException {
      return OpenInput.of(input, options, finder, chunkBytes);
    }

    @Nullable Split next() throws IOException {
      Chunk chunk = chunker.next(open.layout().syntax());
      if (chunk == null) {
        release();
        return null;
      }
      if (rows == null) {
        rows = rowsFrom(chunk);
      }
      bytesTaken += chunk.end - chunk.start;
      InputRows shared = rows;
      int end = options.limit() == ReadOptions.NO_LIMIT ? chunk.end : endWithinLimit(chunk);
      holders.incrementAndGet();
      return output -> {
        new ChunkParser(shared, chunk, end, output).run();
        release();
      };
    }

    private InputRows rowsFrom(Chunk first) {
      Origin origin = chunker.origin();
      Consumer<String> once = DelimitedReader.this::note;
      if (open.layout().syntax().trim && !options.trim()) {
        note("the header has a space after each separator, so spaces around fields are dropped");
      }
      List<ColumnFormat> formats = new ArrayList<>();
      for (Column column : schema.columns()) {
        formats.add(
            fixedFormats == null
                ? ColumnFormat.of(column, options.numberStyles(), origin, once)
                : ColumnFormat.of(column, fixedFormats.apply(column), origin, once));
      }
      boolean more = !open.chunker().isDone() && input.isRepeatable();
      FormatSurvey survey =
          new FormatSurvey(
              formats, open.layout(), options.ragged(), first, more ? this::open : null);
      return new InputRows(schema, options, open.layout(), origin, formats, survey, cells, once);
    }

    private int endWithinLimit(Chunk chunk) {
      Layout layout = open.layout();
      RecordScanner scanner =
          new RecordScanner(layout.syntax(), chunk.data, chunk.start, chunk.end);
      while (recordsLeft > 0 && scanner.hasNext()) {
        int start = scanner.position();
        recordsLeft -= layout.isEmptyLine(scanner, start, scanner.skip()) ? 0 : 1;
      }
      return scanner.position();
    }

    double share() {
      return input.share(bytesTaken);
    }

    private void release() throws IOException {
      if (holders.decrementAndGet() == 0) {
        close();
      }
    }

    void close() throws IOException {
      unfinished.remove(this);
      try (open;
          Chunker own = chunker) {
        if (rows != null) {
          rows.survey().close();
        }
      }
    }
  }
}
