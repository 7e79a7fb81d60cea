package io.millrace.components.hbase.write;

/**
 * A row as HBase will get it.
 *
 * @param values for each of the layout's cells, a length of four bytes and then the value
 * @param position the row's place in its batch, and once it is staged, the batch's number above it
 */
record EncodedRow(byte[] key, byte[] values, long position) {
  /** The length that stands for null. */
  static final int NULL = -1;

  private static final int OVERHEAD = 80;

  /** Roughly the heap that the row takes. */
  int bytes() {
    return OVERHEAD + key.length + values.length;
  }

  EncodedRow inBatch(long number) {
    return new EncodedRow(key, values, number << Integer.SIZE | position);
  }

  static int batchOf(long position) {
    return (int) (position >>> Integer.SIZE);
  }

  static int rowOf(long position) {
    return (int) position;
  }
}
