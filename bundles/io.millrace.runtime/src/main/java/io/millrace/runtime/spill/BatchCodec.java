package io.millrace.runtime.spill;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A batch as bytes, column by column. Only the instance that wrote them can read them. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is a whole array on the heap.
final class BatchCodec {
  private static final int BYTES_PER_COLUMN = 64;

  private final Schema schema;
  private final ObjectCodec objects = new ObjectCodec();

  BatchCodec(Schema schema) {
    this.schema = schema;
  }

  ByteBuffer encode(Batch batch) {
    int size = batch.size();
    Encoder out =
        new Encoder(Integer.BYTES + batch.bytes() + BYTES_PER_COLUMN * (long) schema.size());
    out.room(Integer.BYTES).putInt(size);
    for (int index = 0; index < schema.size(); index++) {
      Vector column = batch.column(index);
      writeNulls(column.nulls(), size, out);
      if (column instanceof LongVector longs) {
        new PackedLongs(longs.values(), size, longs.nulls()).write(out);
      } else if (column instanceof PairVector pairs) {
        new PackedLongs(pairs.highs(), size, pairs.nulls()).write(out);
        new PackedLongs(pairs.lows(), size, pairs.nulls()).write(out);
      } else if (column instanceof BytesVector slices) {
        writeSlices(slices, size, out);
      } else {
        objects.write(column, size, out);
      }
    }
    return out.finish();
  }

  /** The batch's text stays in the buffer's array. */
  Batch decode(ByteBuffer in) {
    int size = in.order(Encoder.ORDER).getInt();
    Vector[] columns = new Vector[schema.size()];
    for (int index = 0; index < columns.length; index++) {
      DataType type = schema.column(index).type();
      boolean[] nulls = readNulls(in, size);
      columns[index] =
          switch (type.storage()) {
            case LONG -> new LongVector(type, size, nulls, PackedLongs.read(in, size));
            case PAIR ->
                new PairVector(
                    type, size, nulls, PackedLongs.read(in, size), PackedLongs.read(in, size));
            case BYTES -> readSlices(type, size, nulls, in);
            case OBJECT -> new ObjectVector(type, size, nulls, objects.read(size, in));
          };
    }
    return Batch.of(schema, size, columns);
  }

  /** Whether some value stayed on the heap, so that no other instance can read the bytes. */
  boolean hasReferences() {
    return objects.hasReferences();
  }

  void forgetReferences() {
    objects.forgetReferences();
  }

  private static void writeNulls(boolean @Nullable [] nulls, int size, Encoder out) {
    out.room(1).put((byte) (nulls == null ? 0 : 1));
    if (nulls != null) {
      byte[] bits = new byte[(size + 7) >> 3];
      for (int row = 0; row < size; row++) {
        bits[row >> 3] |= (byte) ((nulls[row] ? 1 : 0) << (row & 7));
      }
      out.room(bits.length).put(bits);
    }
  }

  private static boolean @Nullable [] readNulls(ByteBuffer in, int size) {
    if (in.get() == 0) {
      return null;
    }
    byte[] bits = new byte[(size + 7) >> 3];
    in.get(bits);
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      nulls[row] = ((bits[row >> 3] >> (row & 7)) & 1) != 0;
    }
    return nulls;
  }

  private static void writeSlices(BytesVector slices, int size, Encoder encoder) {
    long[] lengths = new long[size];
    long total = 0;
    for (int row = 0; row < size; row++) {
      lengths[row] = slices.isNull(row) ? 0 : slices.lengths()[row];
      total += lengths[row];
    }
    new PackedLongs(lengths, size, null).write(encoder);
    ByteBuffer out = encoder.room(total);
    slices.copyValues(0, size, out.array(), out.position());
    out.position(out.position() + (int) total);
  }

  private static BytesVector readSlices(
      DataType type, int size, boolean @Nullable [] nulls, ByteBuffer in) {
    long[] packed = PackedLongs.read(in, size);
    int[] starts = new int[size];
    int[] lengths = new int[size];
    int at = in.position();
    for (int row = 0; row < size; row++) {
      starts[row] = at;
      lengths[row] = (int) packed[row];
      at += lengths[row];
    }
    in.position(at);
    return new BytesVector(type, size, nulls, in.array(), starts, lengths);
  }
}
