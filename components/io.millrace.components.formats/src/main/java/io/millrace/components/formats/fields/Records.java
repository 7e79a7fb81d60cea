package io.millrace.components.formats.fields;

import io.millrace.support.storage.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One open file, in pieces that become tables of text. */
public interface Records extends Closeable {
  /** Returns the next piece, or null after the last. This is the serial part of reading. */
  @Nullable Piece next() throws IOException;

  /** Some records. Any thread may scan them, and more than one may. */
  interface Piece {
    Iterator<TextTable> scan();

    /** A piece that is scanned already; null if it has no rows. */
    static @Nullable Piece of(TextTable table) {
      return table.rows() == 0 ? null : List.of(table)::iterator;
    }
  }

  /** Opens the files of one format, with one field for each column. */
  interface Opener {
    Records open(InputFile file) throws IOException;

    /** Whether the text of an object column is JSON, and not the value itself. */
    default boolean hasJsonObjects() {
      return false;
    }

    /** Whether it reads dates by their column's pattern itself, and gives them as ISO. */
    default boolean appliesPatterns() {
      return false;
    }

    /** Called once if all files were read to their end. */
    default void ended(Consumer<String> notes) {}
  }
}
