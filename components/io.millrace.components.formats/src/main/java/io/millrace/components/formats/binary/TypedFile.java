package io.millrace.components.formats.binary;

import io.millrace.api.JobException;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.support.storage.InputFile;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An open file that states its own columns and types. */
public interface TypedFile extends Closeable {
  /** The columns under the file's names. */
  Schema schema();

  /** Returns the next block, to be read for the given columns, or null after the last. */
  @Nullable Block next(int[] columns) throws IOException;

  /** How many blocks there are, if any can be passed over without being read; else 0. */
  default int separateBlocks() {
    return 0;
  }

  /** The share handed out so far, from 0 to 1. */
  double share();

  /** Rows that one thread decodes. */
  interface Block {
    long rows();

    /** Decodes at least one more row. Text comes as bytes, and no value is checked yet. */
    Piece read(int mostRows) throws IOException;
  }

  /** Some rows of the columns that were asked for. */
  record Piece(int rows, Vector[] columns) {}

  /** Opens the files of one format. */
  interface Opener {
    TypedFile open(InputFile file) throws IOException;
  }

  /** The refusal of a page or block past the limit. */
  static JobException tooLarge(String file, String what, int mostBytes) {
    return new JobException(
        String.format(
            "%s has %s of more than %s MB; if the file is sound, raise maxBlockMegabytes",
            file, what, mostBytes >> 20));
  }
}
