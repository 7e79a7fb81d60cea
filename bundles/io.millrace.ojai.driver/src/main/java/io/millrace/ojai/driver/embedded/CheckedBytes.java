package io.millrace.ojai.driver.embedded;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.type.BasicDataType;

/** Byte strings in unsigned order, with a checksum for each page of them, which MVStore lacks. */
final class CheckedBytes extends BasicDataType<byte[]> {
  static final CheckedBytes TYPE = new CheckedBytes();
  private static final int ARRAY_OVERHEAD = 24;

  private CheckedBytes() {}

  @Override
  public int compare(byte[] left, byte[] right) {
    return Arrays.compareUnsigned(left, right);
  }

  @Override
  public int getMemory(byte[] bytes) {
    return ARRAY_OVERHEAD + bytes.length;
  }

  /** Documents vary too much in size for MVStore's sampling. */
  @Override
  public boolean isMemoryEstimationAllowed() {
    return false;
  }

  @Override
  public void write(WriteBuffer out, byte[] bytes) {
    out.putVarInt(bytes.length).put(bytes);
  }

  @Override
  public void write(WriteBuffer out, Object page, int count) {
    int start = out.position();
    super.write(out, page, count);
    out.putInt(checksum(out.getBuffer(), start));
  }

  @Override
  public byte[] read(ByteBuffer in) {
    int length = DataUtils.readVarInt(in);
    if (length < 0 || length > in.remaining()) {
      throw corrupt();
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  @Override
  public void read(ByteBuffer in, Object page, int count) {
    int start = in.position();
    super.read(in, page, count);
    if (checksum(in, start) != in.getInt()) {
      throw corrupt();
    }
  }

  private static int checksum(ByteBuffer buffer, int start) {
    CRC32C checksum = new CRC32C();
    checksum.update(buffer.slice(start, buffer.position() - start));
    return (int) checksum.getValue();
  }

  private static RuntimeException corrupt() {
    return DataUtils.newMVStoreException(DataUtils.ERROR_FILE_CORRUPT, "A page fails its checksum");
  }

  @Override
  public byte[][] createStorage(int size) {
    return new byte[size][];
  }
}
