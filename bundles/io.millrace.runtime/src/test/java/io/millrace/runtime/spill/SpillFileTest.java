package io.millrace.runtime.spill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.JobException;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillFileTest {
  private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));
  private static final Schema NUMBERS = Schema.of(Column.of("n", DataType.LONG));
  private static final Schema EVERY_TYPE =
      new Schema(
          Stream.concat(
                  Stream.of(Kind.values()).map(DataType::of),
                  Stream.of(DataType.decimal(18, 2), DataType.decimal(40, 2)))
              .map(type -> Column.of(type.toString(), type))
              .toList());

  @TempDir Path folder;

  @Property(seed = "1", tries = 150)
  void everyTypeComesBackAsItWas(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int nullsInTen = random.nextInt(11);
    BatchBuilder rows = new BatchBuilder(EVERY_TYPE);
    for (int left = random.nextInt(40); left > 0; left--) {
      rows.addRow(
          EVERY_TYPE.columns().stream()
              .map(column -> random.nextInt(10) < nullsInTen ? null : value(column.type(), random))
              .toArray());
    }
    Batch whole = rows.build();
    int[] picked = random.ints(30, -1, whole.size()).toArray();
    try (Spill spill = SpillFile.create(TEMPORARY, EVERY_TYPE)) {
      for (Batch batch : List.of(whole, whole.select(picked, picked.length))) {
        Batch back = spill.read(spill.write(batch));
        assertThat(back.size()).isEqualTo(batch.size());
        for (int row = 0; row < batch.size(); row++) {
          assertThat(back.row(row)).isEqualTo(batch.row(row));
        }
      }
    }
  }

  private static Object value(DataType type, Random random) {
    long number = random.nextLong() >> random.nextInt(64);
    return switch (type.kind()) {
      case STRING -> "aé漢😀\0".repeat(random.nextInt(4));
      case BOOLEAN -> random.nextBoolean();
      case SHORT -> (short) number;
      case INT -> (int) number;
      case LONG -> number;
      case FLOAT -> Float.intBitsToFloat((int) number);
      case DOUBLE -> Double.longBitsToDouble(number);
      case DECIMAL ->
          type.size() == 18
              ? BigDecimal.valueOf(number / 10, 2)
              : BigDecimal.valueOf(number, random.nextInt(2)).pow(2);
      case DATE -> LocalDate.ofEpochDay((int) number);
      case TIME -> LocalTime.MIDNIGHT.plusNanos(number);
      case TIMESTAMP -> LocalDateTime.of(1970, 1, 1, 0, 0).plusNanos(number);
      case INSTANT -> Instant.EPOCH.plusNanos(number);
      case UUID -> new UUID(number, random.nextLong());
      case BYTES -> Long.toString(number).getBytes(UTF_8);
      case DOCUMENT ->
          Map.of("a", scalar(random), "b", Arrays.asList(null, Map.of("c", scalar(random))));
      case OBJECT -> random.nextBoolean() ? scalar(random) : BigInteger.valueOf(number);
    };
  }

  private static Object scalar(Random random) {
    return value(DataType.of(Kind.values()[random.nextInt(13)]), random);
  }

  @Test
  void objectsThatCannotBeWrittenAreKept() throws IOException {
    Schema schema = Schema.of(Column.of("any", DataType.OBJECT));
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);
    Object opaque = new Object();
    Object sorted = new TreeMap<>(Map.of("a", 1));
    BatchBuilder rows = new BatchBuilder(schema);
    for (Object value : List.of(opaque, sorted, "half \ud83d", cycle, new byte[] {1, 2})) {
      rows.addRow(value);
    }
    try (Spill spill = SpillFile.create(folder, schema)) {
      Vector back = spill.read(spill.write(rows.build())).column(0);
      assertThat(back.get(0)).isSameAs(opaque);
      assertThat(back.get(1)).isSameAs(sorted);
      assertThat(back.get(2)).isEqualTo("half \ud83d");
      assertThat(((List<?>) back.get(3)).get(0)).isSameAs(cycle);
      assertThat(back.get(4)).isEqualTo(new byte[] {1, 2});
    }
  }

  @Test
  void manyThreadsWriteAndReadAtOnce() throws IOException {
    try (Spill spill = SpillFile.create(folder, NUMBERS)) {
      IntStream.range(0, 64).parallel().forEach(seed -> roundTrip(spill, seed));
      assertThat(spill.size()).isEqualTo(64);
    }
  }

  private static void roundTrip(Spill spill, int seed) {
    long[] values = new Random(seed).longs(seed * 1000L).toArray();
    Batch batch =
        Batch.of(
            NUMBERS, values.length, new LongVector(DataType.LONG, values.length, null, values));
    try {
      long[] back = ((LongVector) spill.read(spill.write(batch)).column(0)).values();
      assertThat(Arrays.mismatch(back, values)).isEqualTo(-1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theOpenFileHasNoNameAndOnlyItsOwnerMayReadIt() throws IOException {
    try (Spill spill = SpillFile.create(folder, NUMBERS);
        Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      roundTrip(spill, 1);
      assertThat(folder).isEmptyDirectory();
      List<String> modes = new ArrayList<>();
      for (Path descriptor : descriptors.toList()) {
        if (Files.exists(descriptor) && Files.readSymbolicLink(descriptor).startsWith(folder)) {
          modes.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(descriptor)));
        }
      }
      assertThat(modes).containsExactly("rw-------");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskNamesTheFolderAndTheFix() throws IOException {
    FileChannel full = FileChannel.open(Path.of("/dev/full"), StandardOpenOption.WRITE);
    try (Spill spill = new SpillFile(folder, full, NUMBERS)) {
      assertThatThrownBy(() -> roundTrip(spill, 1))
          .isInstanceOf(JobException.class)
          .hasMessageContainingAll(folder.toString(), "free some space", "--temp");
    }
  }

  @Test
  void aFolderThatCannotBeMadeIsNamed() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    assertThatThrownBy(() -> SpillFile.create(file, NUMBERS))
        .isInstanceOf(JobException.class)
        .hasMessageContaining("cannot create a temporary file in " + file);
  }
}
