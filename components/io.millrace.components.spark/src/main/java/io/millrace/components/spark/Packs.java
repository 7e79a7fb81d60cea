package io.millrace.components.spark;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.function.LongConsumer;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;

/**
 * Rows in Spark's own binary form, a megabyte at a time. A pack is its number of rows, and then
 * each row's length and bytes.
 */
final class Packs implements Serializable {
  private static final int PACK_BYTES = 1 << 20;

  private final StructType type;
  private final ExpressionEncoder<Row> encoder;

  Packs(StructType type) {
    this.type = type;
    ExpressionEncoder<Row> unbound = ExpressionEncoder.apply(type);
    encoder =
        unbound.resolveAndBind(
            unbound.resolveAndBind$default$1(), unbound.resolveAndBind$default$2());
  }

  static int size(byte[] pack) {
    return ByteBuffer.wrap(pack).getInt();
  }

  /** Tells the rows' {@link Digests digest} after the last of them. */
  Iterator<byte[]> pack(Iterator<InternalRow> rows, LongConsumer atTheEnd) {
    UnsafeProjection projection = UnsafeProjection.create(type);
    return new Iterator<>() {
      private long digest;

      @Override
      public boolean hasNext() {
        if (!rows.hasNext()) {
          atTheEnd.accept(digest);
          return false;
        }
        return true;
      }

      @Override
      public byte[] next() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        byte[] buffer = new byte[4096];
        int count = 0;
        try {
          out.writeInt(0);
          for (; bytes.size() < PACK_BYTES && rows.hasNext(); count++) {
            UnsafeRow row = projection.apply(rows.next());
            digest += Digests.of(row);
            out.writeInt(row.getSizeInBytes());
            row.writeToStream(out, buffer);
          }
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        byte[] pack = bytes.toByteArray();
        ByteBuffer.wrap(pack).putInt(count);
        return pack;
      }
    };
  }

  Iterator<Row> unpack(byte[] pack) {
    ExpressionEncoder.Deserializer<Row> deserializer = encoder.createDeserializer();
    ByteBuffer in = ByteBuffer.wrap(pack).position(Integer.BYTES);
    UnsafeRow row = new UnsafeRow(type.length());
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return in.hasRemaining();
      }

      @Override
      public Row next() {
        int length = in.getInt();
        row.pointTo(pack, Platform.BYTE_ARRAY_OFFSET + (long) in.position(), length);
        in.position(in.position() + length);
        return deserializer.apply(row);
      }
    };
  }
}
