package io.millrace.support.delimited.read;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.read.ReadOptions.Header;
import io.millrace.support.delimited.value.NumberStyle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns that delimited inputs turn out to have.
 *
 * @param schema with the header's names as they stand, and a source where one had to be changed
 * @param options those given, with the separator that was found
 * @param decimalComma whether there are decimals, and all have a comma
 * @param notes what the user should know
 */
public record SchemaGuess(
    Schema schema, ReadOptions options, boolean decimalComma, List<String> notes) {

  /** Whether the input's first line looks like names, and not like a row. */
  public static boolean hasHeader(TextInput input, ReadOptions options) throws IOException {
    List<String> fields = HeaderGuess.of(input, options).fields();
    // Reports have years and months among their names, so a few numbers prove nothing.
    long names = fields.stream().filter(field -> HeaderGuess.areNames(List.of(field))).count();
    return names == fields.size()
        || (2 * names > fields.size() && !repeats(input, options, fields));
  }

  /** Whether the rows below have numbers and dates just where the first line has. */
  private static boolean repeats(TextInput input, ReadOptions options, List<String> first)
      throws IOException {
    Schema below = of(List.of(input), options, LayoutFinder.SAMPLE_RECORDS).schema();
    for (int index = 0; index < first.size(); index++) {
      boolean text = below.column(index).type().kind() == Kind.STRING;
      if (!text && !first.get(index).isEmpty() && HeaderGuess.areNames(List.of(first.get(index)))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Reads the inputs to find their columns.
   *
   * @param sampleRows roughly how many rows are enough
   */
  public static SchemaGuess of(List<? extends TextInput> inputs, ReadOptions given, long sampleRows)
      throws IOException {
    List<String> notes = new ArrayList<>();
    HeaderGuess header = commonHeader(inputs, given);
    if (header.titleLines() > 0) {
      notes.add(
          "the header is taken to be the line that starts "
              + ValueException.quote(header.fields().get(0))
              + ", and what stands above it a title");
    }
    Header binding = given.header();
    ReadOptions found = given.with(header.separator(), binding);
    Schema texts = textSchema(header.fields(), binding != Header.NONE);
    Sample sample = new Sample(texts.size(), given.numberStyles());
    try (DelimitedReader reader = new DelimitedReader(inputs, texts, found, notes::add)) {
      for (Splits.Split split; sample.rows < sampleRows && (split = reader.next()) != null; ) {
        split.read(sample);
      }
      if (reader.next() != null) {
        notes.add("the types are those of the first " + sample.rows + " rows");
      }
    } catch (IOException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    List<Column> columns = new ArrayList<>();
    Set<Character> points = new HashSet<>();
    for (int index = 0; index < texts.size(); index++) {
      columns.add(sample.types.get(index).conclude(texts.column(index), notes::add));
      points.add(sample.types.get(index).decimalSeparator());
    }
    return new SchemaGuess(
        new Schema(columns), found, points.contains(',') && !points.contains('.'), notes);
  }

  /** A file with further columns would lose them in silence, so all must have the same. */
  private static HeaderGuess commonHeader(List<? extends TextInput> inputs, ReadOptions options)
      throws IOException {
    HeaderGuess first = null;
    String firstName = "";
    for (TextInput input : inputs) {
      if (!input.isRepeatable()) {
        throw new JobException(input.name() + " can be read only once, so it needs a schema");
      }
      HeaderGuess header = HeaderGuess.of(input, options);
      if (header.fields().isEmpty()) {
        continue;
      }
      if (first == null) {
        first = header;
        firstName = input.name();
      } else if (header.fields().size() != first.fields().size()) {
        throw new JobException(
            String.format(
                "%s has %s columns and %s has %s; give a schema to say which to read",
                firstName, first.fields().size(), input.name(), header.fields().size()));
      }
    }
    if (first == null) {
      throw new JobException(
          (inputs.isEmpty() ? "there is no file" : inputs.get(0).name() + " has no line")
              + " to take the columns from; give a schema");
    }
    return first;
  }

  private static Schema textSchema(List<String> fields, boolean named) {
    List<Column> columns = new ArrayList<>();
    Set<String> taken = new HashSet<>(named ? fields : List.of());
    Set<String> used = new HashSet<>();
    for (String field : fields) {
      if (named && !field.isEmpty() && used.add(field)) {
        columns.add(Column.of(field, DataType.STRING));
        continue;
      }
      String name = (named && !field.isEmpty() ? field + "_" : "column") + (columns.size() + 1);
      while (!taken.add(name)) {
        name += "_";
      }
      columns.add(Column.of(name, DataType.STRING).withSource(named ? field : null));
    }
    return new Schema(columns);
  }

  /** Takes rows of text. Records that are not rows are the real reading's to reject. */
  private static final class Sample implements Output {
    private final List<TypeGuess> types = new ArrayList<>();
    private long rows;

    Sample(int width, List<NumberStyle> styles) {
      for (int index = 0; index < width; index++) {
        types.add(new TypeGuess(styles));
      }
    }

    @Override
    public void emit(String output, Batch batch) {
      for (int index = 0; index < types.size(); index++) {
        types.get(index).add((BytesVector) batch.column(index));
      }
      rows += batch.size();
    }

    @Override
    public boolean isLinked(String output) {
      return output.equals(MAIN);
    }

    @Override
    public void rejectRecord(
        @Nullable Object[] values,
        String code,
        String message,
        String record,
        String source,
        long line) {
      rows++;
    }

    @Override
    public void reject(Batch batch, int row, String code, String message) {
      throw new UnsupportedOperationException("a source has no input");
    }
  }
}
