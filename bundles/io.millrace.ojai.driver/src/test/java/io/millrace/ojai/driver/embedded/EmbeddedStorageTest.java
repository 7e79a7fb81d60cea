package io.millrace.ojai.driver.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.ojai.driver.StoreBusyException;
import io.millrace.ojai.driver.spi.Bulk;
import io.millrace.ojai.driver.spi.Entries;
import io.millrace.ojai.driver.spi.Scan;
import io.millrace.ojai.driver.spi.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojai.json.Json;

class EmbeddedStorageTest {
  private static final String TABLE = "t";
  private static final HexFormat HEX = HexFormat.of();

  @TempDir Path folder;

  private Storage.Transactional open(long bufferBytes) {
    return (Storage.Transactional)
        new EmbeddedBackend()
            .open(
                folder.toString(),
                Json.newDocument().set("ojai.millrace.buffer-bytes", bufferBytes));
  }

  private Storage.Transactional open() {
    return open(1 << 20);
  }

  private void load(String... keys) {
    try (Storage storage = open()) {
      storage.create(TABLE);
      for (String key : keys) {
        storage.put(TABLE, HEX.parseHex(key), "content".getBytes(UTF_8));
      }
    }
  }

  private static Map<String, String> read(Scan scan) {
    try (scan) {
      Map<String, String> entries = new LinkedHashMap<>();
      scan.forEachRemaining(
          entry ->
              assertThat(
                      entries.put(HEX.formatHex(entry.getKey()), HEX.formatHex(entry.getValue())))
                  .isNull());
      return entries;
    }
  }

  private static Set<String> keys(Storage storage) {
    return read(storage.scan(TABLE, null, null)).keySet();
  }

  /** The smaller buffer spills often enough for spills to be merged and keys to be filtered. */
  @ParameterizedTest
  @ValueSource(longs = {12_000, 1 << 20})
  void randomWorkLeavesWhatASortedMapWould(long bufferBytes) {
    Random random = new Random(bufferBytes);
    NavigableMap<String, String> committed = new TreeMap<>();
    load();
    for (int writes : new int[] {6000, 3, 300, 2000, 40, 1500}) {
      try (Storage.Transactional storage = open(bufferBytes)) {
        NavigableMap<String, String> model = new TreeMap<>(committed);
        storage.begin(Duration.ZERO);
        for (int i = 0; i < writes; i++) {
          change(storage, model, random);
        }
        assertThat(
                List.copyOf(
                    read(storage.scan(TABLE, HEX.parseHex("01"), HEX.parseHex("ff00"))).entrySet()))
            .isEqualTo(List.copyOf(model.subMap("01", true, "ff00", true).entrySet()));
        if (writes == 2000) {
          storage.rollback();
        } else {
          storage.commit();
          committed = model;
        }
        assertThat(List.copyOf(read(storage.scan(TABLE, null, null)).entrySet()))
            .isEqualTo(List.copyOf(committed.entrySet()));
      }
    }
    assertThat(Segment.filesIn(folder))
        .containsExactlyInAnyOrderElementsOf(Catalog.read(folder).files());
  }

  /** An entry is appended to its key's value, or removes it if it is empty. */
  @ParameterizedTest
  @ValueSource(longs = {12_000, 1 << 20})
  void aBulkAppliesTheEntriesOfAKeyInTheirOrder(long bufferBytes) {
    Random random = new Random(bufferBytes);
    NavigableMap<String, String> model = new TreeMap<>();
    load();
    for (int blocks : new int[] {40, 1, 0, 12}) {
      try (Storage.Transactional storage = open(bufferBytes)) {
        storage.begin(Duration.ZERO);
        change(storage, model, random);
        List<byte[]> values = new ArrayList<>();
        try (Bulk bulk = storage.bulk(TABLE)) {
          for (int block = 0; block < blocks; block++) {
            Entries entries = new Entries(0);
            for (int left = random.nextInt(200); left > 0; left--) {
              byte[] key = key(random);
              byte[] value = new byte[random.nextInt(500) == 0 ? 70_000 : random.nextInt(4)];
              random.nextBytes(value);
              entries.add(key, value);
              values.add(value);
              model.compute(
                  HEX.formatHex(key),
                  (name, old) ->
                      value.length == 0 ? null : (old == null ? "" : old) + HEX.formatHex(value));
            }
            bulk.add(entries);
          }
          bulk.apply(
              (number, key, current, given) -> {
                assertThat(given).isEqualTo(values.get((int) number));
                return given.length == 0
                    ? null
                    : current == null
                        ? given
                        : HEX.parseHex(HEX.formatHex(current) + HEX.formatHex(given));
              });
        }
        change(storage, model, random);
        storage.commit();
        assertThat(List.copyOf(read(storage.scan(TABLE, null, null)).entrySet()))
            .isEqualTo(List.copyOf(model.entrySet()));
      }
    }
    assertThat(folder.toFile().list()).hasSize(Catalog.read(folder).files().size() + 2);
  }

  /** Keys of few different bytes are often equal, or one the start of another. */
  private static byte[] key(Random random) {
    int zeros = random.nextInt(4) == 0 ? 12 : 0;
    byte[] key = new byte[zeros + 1 + random.nextInt(10)];
    for (int i = zeros; i < key.length; i++) {
      key[i] = (byte) (random.nextInt(3) - 1);
    }
    return key;
  }

  private static void change(Storage storage, Map<String, String> model, Random random) {
    byte[] key = key(random);
    byte[] value = new byte[1 + random.nextInt(random.nextInt(200) == 0 ? 10_000 : 20)];
    random.nextBytes(value);
    String name = HEX.formatHex(key);
    switch (random.nextInt(5)) {
      case 0 -> {
        storage.put(TABLE, key, null);
        model.remove(name);
      }
      case 1 -> {
        storage.put(TABLE, key, value);
        model.put(name, HEX.formatHex(value));
      }
      default ->
          assertThat(storage.swap(TABLE, key, null, value))
              .isEqualTo(model.putIfAbsent(name, HEX.formatHex(value)) == null);
    }
  }

  @Test
  void aTransactionShowsAllAtOnceAndAScanKeepsItsView() {
    load("01", "02");
    try (Storage.Transactional writer = open(1);
        Storage.Transactional reader = open()) {
      writer.begin(Duration.ZERO);
      writer.truncate(TABLE);
      writer.put(TABLE, HEX.parseHex("03"), new byte[] {1});
      writer.create("other");
      writer.prepare();
      assertThat(reader.tables()).containsExactly(TABLE);
      assertThatThrownBy(() -> reader.begin(Duration.ZERO)).isInstanceOf(StoreBusyException.class);
      Scan before = reader.scan(TABLE, null, null);

      writer.commit();

      assertThat(read(before)).containsOnlyKeys("01", "02");
      assertThat(keys(reader)).containsExactly("03");
      assertThat(reader.tables()).containsExactly("other", TABLE);
    }
  }

  @Test
  void closingRollsBackADrop() {
    load("01");
    try (Storage.Transactional storage = open()) {
      storage.begin(Duration.ZERO);
      storage.drop(TABLE);
    }
    try (Storage storage = open()) {
      assertThat(keys(storage)).containsExactly("01");
    }
  }

  @Test
  void aNewerStoreIsRefusedByName() throws IOException {
    Files.writeString(folder.resolve("catalog"), "millrace-ojai-store 2\nanything\n");

    assertThatThrownBy(this::open)
        .hasMessageContaining("has format version 2", "use a newer driver");
  }

  @Test
  void aLostCatalogIsNotTakenForAnEmptyStore() throws IOException {
    load("01");
    Files.delete(folder.resolve("catalog"));

    assertThatThrownBy(this::open).hasMessageContaining("catalog is missing or damaged");
    assertThat(Segment.filesIn(folder)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCutOrChangedFileIsAnErrorAndTheTableCanBeLoadedAnew(boolean cut) throws IOException {
    load("01");
    Path file = folder.resolve(Segment.filesIn(folder).get(0));
    String bytes = Files.readString(file, ISO_8859_1);
    Files.writeString(
        file, cut ? bytes.substring(0, 8192) : bytes.replace("content", "contend"), ISO_8859_1);

    try (Storage storage = open()) {
      assertThatThrownBy(() -> keys(storage)).hasMessageContaining("is missing or damaged");
      storage.truncate(TABLE);
      assertThat(keys(storage)).isEmpty();
    }
  }
}
