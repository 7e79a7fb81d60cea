package io.millrace.components.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Values;
import io.millrace.api.data.Vector;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells rows as JSON objects, nested as a mapping says. Threads share one. */
final class JsonEncoder {
  static final String MAPPING =
      "The path of each column's parent, such as city: address. A column without one stands at the top; a document column with the parent $ is the object itself.";
  static final String OMIT_NULLS = "Leave out the key of a null, instead of writing null.";

  private static final byte[] NULL = "null".getBytes(UTF_8);

  private final DocumentMapping mapping;
  private final boolean omitNulls;
  private final ValueWriter[] writers;
  private final boolean[] patterned;

  /** The columns in the order in which they are written, each after its text of keys and braces. */
  private final int[] order;

  private final byte[][] prefixes;
  private final byte[] suffix;

  JsonEncoder(
      Schema schema, Map<String, String> parents, boolean omitNulls, Map<String, String> patterns) {
    this.omitNulls = omitNulls;
    patterned = new boolean[schema.size()];
    for (int index = 0; index < patterned.length; index++) {
      patterned[index] = patterns.containsKey(schema.column(index).name());
    }
    mapping = DocumentMapping.forWriting(schema, parents);
    writers = TextFormat.writers(schema, '.', patterns);
    List<Integer> columns = new ArrayList<>();
    List<byte[]> texts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    if (!mapping.hasWhole()) {
      layOut(
          mapping.toDocument(IntStream.range(0, schema.size()).boxed().toArray(), true),
          text,
          columns,
          texts);
    }
    order = columns.stream().mapToInt(Integer::intValue).toArray();
    prefixes = texts.toArray(byte[][]::new);
    suffix = text.toString().getBytes(UTF_8);
  }

  private static void layOut(
      Map<?, ?> fields, StringBuilder text, List<Integer> columns, List<byte[]> texts) {
    String separator = "";
    text.append('{');
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      text.append(separator).append(Json.format(field.getKey())).append(':');
      separator = ",";
      if (field.getValue() instanceof Map<?, ?> inner) {
        layOut(inner, text, columns, texts);
      } else {
        columns.add((Integer) field.getValue());
        texts.add(text.toString().getBytes(UTF_8));
        text.setLength(0);
      }
    }
    text.append('}');
  }

  TextFormat.RowEncoder encoder(Batch batch) {
    Vector[] columns = IntStream.of(order).mapToObj(batch::column).toArray(Vector[]::new);
    boolean general = mapping.hasWhole();
    return (row, out) -> {
      if (general || (omitNulls && hasNull(columns, row))) {
        writeDocument(batch, row, out);
        return;
      }
      for (int index = 0; index < columns.length; index++) {
        out.append(prefixes[index]);
        write(columns[index], row, order[index], out);
      }
      out.append(suffix);
    };
  }

  private static boolean hasNull(Vector[] columns, int row) {
    return Stream.of(columns).anyMatch(column -> column.isNull(row));
  }

  private void writeDocument(Batch batch, int row, TextBuffer out) {
    @Nullable Object[] values = batch.row(row);
    for (int index = 0; index < values.length; index++) {
      if (values[index] != null && patterned[index]) {
        TextBuffer text = new TextBuffer(32);
        writers[index].write(batch.column(index), row, text);
        values[index] = text.toString();
      }
    }
    out.append(format(mapping.toDocument(values, !omitNulls)));
  }

  /** The check refuses half of a surrogate pair, which would be written as a question mark. */
  private static String format(@Nullable Object value) {
    return (String) Values.fit(DataType.STRING, Json.format(value));
  }

  private void write(Vector values, int row, int column, TextBuffer out) {
    if (values.isNull(row)) {
      out.append(NULL);
      return;
    }
    switch (values.type().kind()) {
      case SHORT, INT, LONG, DECIMAL, BOOLEAN -> writers[column].write(values, row, out);
      case FLOAT, DOUBLE -> {
        if (Double.isFinite(((LongVector) values).getDouble(row))) {
          writers[column].write(values, row, out);
        } else {
          writeString(values, row, column, out);
        }
      }
      case DOCUMENT, OBJECT -> out.append(format(values.get(row)));
      default -> writeString(values, row, column, out);
    }
  }

  private void writeString(Vector values, int row, int column, TextBuffer out) {
    out.append((byte) '"');
    int start = out.size();
    writers[column].write(values, row, out);
    if (!isSurelyPlain(values, row, column) && !isPlain(out.array(), start, out.size())) {
      String text = new String(out.array(), start, out.size() - start, UTF_8);
      out.setSize(start);
      out.append(JsonStringEncoder.getInstance().quoteAsUTF8(text));
    }
    out.append((byte) '"');
  }

  /**
   * Tells by the value, since a processor is slow to read words that it has just written in parts.
   */
  private boolean isSurelyPlain(Vector values, int row, int column) {
    if (values.type().kind() != Kind.STRING) {
      return !patterned[column];
    }
    BytesVector texts = (BytesVector) values;
    int end = texts.starts()[row] + texts.lengths()[row];
    return end + Long.BYTES <= texts.data().length
        && isPlain(texts.data(), texts.starts()[row], end);
  }

  private static boolean isPlain(byte[] data, int start, int end) {
    return FlatObjects.plainEnd(data, start, end) < 0;
  }
}
