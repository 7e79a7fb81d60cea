package io.millrace.support.delimited.write;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import org.jspecify.annotations.Nullable;

/** One column of a batch, laid out for the short cut that its usual values take. */
final class QuickColumn {
  /** Which short cut a column has. */
  enum Way {
    NONE,
    INTEGER,
    DECIMAL,
    DATE,
    TEXT
  }

  private static final long[] NO_LONGS = {};
  private static final int[] NO_INTS = {};
  private static final byte[] NO_BYTES = {};

  final Vector vector;
  final Way way;
  final boolean @Nullable [] nulls;
  final int scale;
  long[] values = NO_LONGS;
  byte[] data = NO_BYTES;
  int[] starts = NO_INTS;
  int[] lengths = NO_INTS;

  QuickColumn(Vector vector, Way way) {
    this.vector = vector;
    this.way = way;
    nulls = vector.nulls();
    scale = vector.type().scale();
    if (vector instanceof LongVector longs) {
      values = longs.values();
    } else if (vector instanceof BytesVector text) {
      data = text.data();
      starts = text.starts();
      lengths = text.lengths();
    }
  }
}
