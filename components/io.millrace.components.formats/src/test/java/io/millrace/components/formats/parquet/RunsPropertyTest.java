package io.millrace.components.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.delimited.value.TextBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;

class RunsPropertyTest {
  @Property(tries = 300, seed = "7")
  void runsAreReadAndWrittenAsParquetJavaDoes(
      @ForAll @IntRange(min = 1, max = 31) int width,
      @ForAll @IntRange(min = 1, max = 700) int count,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    int[] values = new int[count];
    var theirs =
        new RunLengthBitPackingHybridEncoder(width, 64, 1 << 16, new HeapByteBufferAllocator());
    for (int index = 0; index < count; index++) {
      boolean same = index > 0 && random.nextInt(8) > 0;
      values[index] = same ? values[index - 1] : random.nextInt() >>> (32 - width);
      theirs.writeInt(values[index]);
    }
    byte[] bytes = theirs.toBytes().toByteArray();
    Runs runs = new Runs(Arrays.copyOf(bytes, bytes.length + 16), 0, bytes.length, width);
    TextBuffer ours = new TextBuffer();
    Runs.write(values, count, width, ours);
    var decoder =
        new RunLengthBitPackingHybridDecoder(
            width, new ByteArrayInputStream(ours.array(), 0, ours.size()));

    int cut = random.nextInt(count);
    assertThat(runs.read(cut)).isEqualTo(Arrays.copyOf(values, cut));
    assertThat(runs.read(count - cut)).isEqualTo(Arrays.copyOfRange(values, cut, count));
    for (int value : values) {
      assertThat(decoder.readInt()).isEqualTo(value);
    }
  }
}
