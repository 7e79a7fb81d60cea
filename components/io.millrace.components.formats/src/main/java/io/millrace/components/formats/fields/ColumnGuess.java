package io.millrace.components.formats.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.delimited.read.TypeGuess;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.InputFile;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;

/** Finds one column's type from its values, some of which a format may mark as text. */
public final class ColumnGuess {
  /** How many records {@code millrace schema} looks at. */
  public static final long SAMPLE = 200_000;

  private static final int AT_ONCE = 256;

  private final TypeGuess types = new TypeGuess(List.of(NumberStyle.PLAIN));
  private final VectorBuilder texts = VectorBuilder.of(DataType.STRING, 16);
  private boolean marked;

  /**
   * Takes a value.
   *
   * @param isText whether the file says that it is no number and no boolean
   */
  public void add(String text, boolean isText) {
    marked |= isText && !text.isEmpty();
    byte[] bytes = text.getBytes(UTF_8);
    ((VectorBuilder.OfBytes) texts).addStored(bytes, 0, bytes.length);
    if (texts.size() == AT_ONCE || texts.bytes() > 1 << 16) {
      flush();
    }
  }

  /** Takes a number as a program wrote it, perhaps with an exponent. */
  public void addNumber(String text) {
    boolean exponent = text.matches("-?[0-9.]+[eE][-+]?[0-9]{1,3}");
    add(exponent ? new BigDecimal(text).toPlainString() : text, false);
  }

  private void flush() {
    types.add((BytesVector) texts.build());
    texts.clear();
  }

  /** Gives a string column its type. */
  public Column conclude(Column column, Consumer<String> notes) {
    flush();
    Column guessed = types.conclude(column, notes);
    return marked && !guessed.type().kind().isTemporal() ? column : guessed;
  }

  /** Refuses what cannot be read a second time, or has nothing to take columns from. */
  public static void requireFiles(List<InputFile> files) {
    if (files.isEmpty()) {
      throw new JobException("there is no file to take the columns from; give a schema");
    }
    for (InputFile file : files) {
      if (!file.isRepeatable()) {
        throw new JobException(file.name() + " can be read only once, so it needs a schema");
      }
    }
  }
}
