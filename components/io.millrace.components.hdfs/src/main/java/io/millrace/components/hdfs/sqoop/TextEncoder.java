package io.millrace.components.hdfs.sqoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import io.millrace.support.text.SqoopText;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes rows as Sqoop's text, and rejects those that could not be read back. It has no state. */
final class TextEncoder {
  private final Schema schema;
  private final Fields fields;
  private final byte[] separator;
  private final byte[] lineEnd;
  private final ValueWriter[] writers;
  private final byte[][] nulls;

  /** For each text column, the value that would be read as null. */
  private final byte[] @Nullable [] likeNull;

  TextEncoder(Schema schema, SqoopOutput.Settings settings, ZoneId zone) {
    this.schema = schema;
    Dialect dialect = settings.dialect();
    fields = new Fields(settings, !settings.encloseOptionally());
    separator = dialect.separator().getBytes(UTF_8);
    lineEnd = dialect.lineSeparator().getBytes(UTF_8);
    writers = new ValueWriter[schema.size()];
    nulls = new byte[schema.size()][];
    likeNull = new byte[schema.size()][];
    for (int index = 0; index < writers.length; index++) {
      DataType type = schema.column(index).type();
      writers[index] = writerOf(type, settings.hiveDelimsReplacement(), zone);
      String marker = settings.nullText(schema.column(index));
      nulls[index] = spelt(marker);
      // Whoever chooses an empty marker has asked for the empty string to look like null.
      boolean text = type.kind() == Kind.STRING && !marker.isEmpty();
      likeNull[index] = text ? marker.getBytes(UTF_8) : null;
    }
  }

  private byte[] spelt(String marker) {
    TextBuffer text = new TextBuffer();
    text.append(marker);
    try {
      fields.protect(text, 0);
    } catch (ValueException e) {
      throw new JobException("the text for null cannot be written: " + e.getMessage(), e);
    }
    return Arrays.copyOf(text.array(), text.size());
  }

  private static ValueWriter writerOf(DataType type, @Nullable String replacement, ZoneId zone) {
    if (type.kind() == Kind.STRING && replacement != null) {
      Pattern delimiters = Pattern.compile("[\\n\\r\\x01]");
      String quoted = Matcher.quoteReplacement(replacement);
      return ValueWriter.formatting(value -> delimiters.matcher((String) value).replaceAll(quoted));
    }
    return switch (type.kind()) {
      case BYTES, INSTANT -> ValueWriter.formatting(value -> SqoopText.format(value, zone));
      case TIMESTAMP -> timestamps(ValueWriter.of(type));
      default -> ValueWriter.of(type);
    };
  }

  /** A short cut to {@link SqoopText#format}. */
  private static ValueWriter timestamps(ValueWriter iso) {
    return new ValueWriter() {
      @Override
      public void write(Vector vector, int row, TextBuffer out) {
        int at = out.size();
        iso.write(vector, row, out);
        while (out.array()[at] != 'T') {
          at++;
        }
        out.array()[at] = ' ';
        if (((PairVector) vector).lows()[row] == 0) {
          out.append((byte) '.');
          out.append((byte) '0');
        }
      }
    };
  }

  void encode(Batch batch, TextBuffer out, Rejects rejects) {
    Vector[] columns = new Vector[writers.length];
    Arrays.setAll(columns, batch::column);
    for (int row = 0; row < batch.size(); row++) {
      int start = out.size();
      int index = 0;
      try {
        for (; index < columns.length; index++) {
          write(index, columns[index], row, out);
          out.append(index == columns.length - 1 ? lineEnd : separator);
        }
      } catch (ValueException e) {
        out.setSize(start);
        rejects.reject(batch, row, e.code(), e.in(schema.column(index)).getMessage());
      }
    }
  }

  private void write(int index, Vector column, int row, TextBuffer out) {
    if (column.isNull(row)) {
      out.append(nulls[index]);
      return;
    }
    int start = out.size();
    writers[index].write(column, row, out);
    byte[] marker = likeNull[index];
    if (marker != null
        && marker.length == out.size() - start
        && Arrays.equals(out.array(), start, out.size(), marker, 0, marker.length)) {
      throw new ValueException(
          Fields.AMBIGUOUS,
          ValueException.quote(new String(marker, UTF_8))
              + " would be read back as null; choose another text for null, such as --null-string"
              + " '\\\\N' (in a job: nullString)");
    }
    fields.protect(out, start);
  }
}
