package io.millrace.components.formats.binary;

import static java.util.Objects.requireNonNull;

import io.millrace.api.FileFormat;
import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.spread.Divisible;
import io.millrace.components.formats.rows.CheckedRows;
import io.millrace.components.formats.rows.FileRows;
import io.millrace.components.formats.rows.Fitted;
import io.millrace.components.formats.rows.Headings;
import io.millrace.support.delimited.read.JavaNames;
import io.millrace.support.delimited.read.TextInput;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.Storage;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads typed files one after another, each block as a split. */
public final class TypedRows extends FileRows implements Divisible.Whole {
  private final List<InputFile> files;
  private final TypedFile.Opener opener;
  private final Options options;
  private final Schema schema;

  /** In a task, what is read of each file. */
  private final Map<String, Slice> slices = new HashMap<>();

  /**
   * What to read.
   *
   * @param schema null for the first file's
   */
  public record Options(@Nullable Schema schema, boolean allowMissing, @Nullable Long limit) {}

  public TypedRows(List<InputFile> files, TypedFile.Opener opener, Options options)
      throws IOException {
    this(files, files, opener, options, options.schema);
  }

  private TypedRows(
      List<InputFile> files,
      List<InputFile> read,
      TypedFile.Opener opener,
      Options options,
      @Nullable Schema known)
      throws IOException {
    super(read, options.limit);
    this.files = files;
    this.opener = opener;
    this.options = options;
    if (options.schema == null && files.isEmpty()) {
      throw new JobException("there is no file to take the columns from; give a schema");
    }
    schema = known == null ? schemaOf(files.get(0), opener) : known;
  }

  /** Opens, in a task, a part that {@link #divide} made. */
  public static TypedRows ofPart(
      Object part, List<InputFile> files, TypedFile.Opener opener, Options options, Schema schema)
      throws IOException {
    List<Slice> slices = ((Slice.Part) part).slices();
    BiFunction<String, Long, InputFile> finder = TextInput.finder(files);
    List<InputFile> own =
        slices.stream().map(slice -> finder.apply(slice.file(), slice.size())).toList();
    TypedRows rows = new TypedRows(files, own, opener, options, schema);
    slices.forEach(slice -> rows.slices.put(slice.file(), slice));
    return rows;
  }

  @Override
  public @Nullable String obstacle(boolean elsewhere) {
    return options.limit == null ? TextInput.obstacle(files, elsewhere) : "it has a limit";
  }

  @Override
  public List<? extends Serializable> divide(int wanted) {
    return Slice.divide(files, wanted, this::separateBlocks);
  }

  private int separateBlocks(InputFile file) {
    return decode(
        file,
        () -> {
          try (TypedFile open = opener.open(file)) {
            return open.separateBlocks();
          }
        });
  }

  private static Schema schemaOf(InputFile file, TypedFile.Opener opener) throws IOException {
    try (TypedFile open = decode(file, () -> opener.open(file))) {
      return open.schema();
    }
  }

  public static FileFormat.Guess guess(Path file, TypedFile.Opener opener) throws IOException {
    return new FileFormat.Guess(
        JavaNames.of(schemaOf(Storage.file(file), opener)), Map.of(), List.of());
  }

  /** Decoders meet damage as whatever exception comes first. */
  private static <T extends @Nullable Object> T decode(InputFile file, Callable<T> work) {
    try {
      return work.call();
    } catch (JobException e) {
      throw e;
    } catch (Exception e) {
      boolean worded = e.getClass() == IOException.class || e instanceof ValueException;
      throw new JobException(
          file.name() + " is damaged or cut short" + (worded ? ": " + e.getMessage() : ""), e);
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  protected Reading open(InputFile file) throws IOException {
    TypedFile open = decode(file, () -> opener.open(file));
    try {
      return new Blocks(file, open);
    } catch (JobException e) {
      open.close();
      throw e;
    }
  }

  private final class Blocks implements Reading {
    private final InputFile file;
    private final TypedFile open;

    /** The file's columns that are read, and for each of the schema's its place among them. */
    private final int[] stored;

    private final int[] places = new int[schema.size()];
    private long rowsBefore;
    private int blocksBefore;

    Blocks(InputFile file, TypedFile open) {
      this.file = file;
      this.open = open;
      List<String> names = open.schema().names();
      List<Integer> wanted = new ArrayList<>();
      for (int index = 0; index < places.length; index++) {
        int found = Headings.find(schema.column(index), names);
        if (found < 0 && !options.allowMissing) {
          String name = schema.column(index).sourceName();
          throw new JobException(
              file.name() + " has no column '" + name + "'" + Names.hint(name, names));
        }
        if (found >= 0 && !wanted.contains(found)) {
          wanted.add(found);
        }
        places[index] = wanted.indexOf(found);
      }
      if (options.schema == null && wanted.size() < names.size()) {
        throw new JobException(
            String.format(
                "%s has columns that %s lacks; give a schema to say which to read",
                file.name(), files.get(0).name()));
      }
      stored = wanted.stream().mapToInt(Integer::intValue).toArray();
    }

    @Override
    public @Nullable Split next() {
      Slice slice = slices.get(file.name());
      while (slice != null && blocksBefore < slice.from()) {
        rowsBefore += requireNonNull(nextBlock(new int[0])).rows();
      }
      TypedFile.Block block =
          slice != null && blocksBefore == slice.to() ? null : nextBlock(stored);
      if (block == null) {
        return null;
      }
      long first = rowsBefore + 1;
      long rows = take(block.rows());
      rowsBefore += rows;
      return output -> {
        for (long done = 0; done < rows; ) {
          int most = (int) Math.min(Batch.TARGET_ROWS, rows - done);
          TypedFile.Piece piece = decode(file, () -> block.read(most));
          emit(piece, first + done, output);
          done += piece.rows();
        }
      };
    }

    private TypedFile.@Nullable Block nextBlock(int[] columns) {
      blocksBefore++;
      return TypedRows.<TypedFile.@Nullable Block>decode(file, () -> open.next(columns));
    }

    private void emit(TypedFile.Piece piece, long first, Output output) {
      Fitted[] columns = new Fitted[places.length];
      for (int index = 0; index < columns.length; index++) {
        columns[index] =
            places[index] < 0
                ? Fitted.byValue(schema.column(index), piece.rows(), row -> null)
                : Conversion.fit(piece.columns()[places[index]], schema.column(index));
      }
      new CheckedRows(schema, piece.rows(), columns, null)
          .emit(output, file.name(), row -> first + row, row -> record(piece, row));
    }

    private String record(TypedFile.Piece piece, int row) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (int place = 0; place < stored.length; place++) {
        Vector values = piece.columns()[place];
        Object value;
        try {
          value = Conversion.value(values, row, DataType.OBJECT);
        } catch (ValueException e) {
          value =
              values instanceof LongVector longs
                  ? (Object) longs.values()[row]
                  : Conversion.value(values, row, DataType.BYTES);
        }
        fields.put(open.schema().column(stored[place]).name(), value);
      }
      return Json.format(fields);
    }

    @Override
    public double share() {
      return open.share();
    }

    @Override
    public void close() throws IOException {
      open.close();
    }
  }
}
