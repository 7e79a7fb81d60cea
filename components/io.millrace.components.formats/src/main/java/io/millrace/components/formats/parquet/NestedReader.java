package io.millrace.components.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.formats.binary.Conversion;
import io.millrace.support.text.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts lists, maps and groups together again from the entries of their leaves. */
final class NestedReader implements ColumnReader {
  private static final int ENTRIES_AT_ONCE = 1024;

  /** Roughly the heap that one value takes in a list or map. */
  private static final int ENTRY_BYTES = 64;

  private final Field top;
  private final ParquetFile file;
  private final List<Cursor> cursors = new ArrayList<>();
  private final List<@Nullable Object> ready = new ArrayList<>();
  private long bytes;

  NestedReader(Field top, Function<Field, LeafReader> leaves, ParquetFile file) {
    this.top = top;
    this.file = file;
    addCursors(top, leaves);
  }

  private void addCursors(Field field, Function<Field, LeafReader> leaves) {
    if (field.isLeaf()) {
      cursors.add(new Cursor(leaves.apply(field)));
    }
    field.children().forEach(child -> addCursors(child, leaves));
  }

  @Override
  public int prepare(int mostRows) throws IOException {
    bytes = 0;
    while (ready.size() < mostRows && bytes < Batch.TARGET_BYTES) {
      ready.add(read(top));
    }
    return Math.min(mostRows, ready.size());
  }

  @Override
  public Vector read(int rows) {
    VectorBuilder values = VectorBuilder.of(top.columnType(), rows);
    List<@Nullable Object> taken = ready.subList(0, rows);
    taken.forEach(values::add);
    taken.clear();
    return values.build();
  }

  private Cursor cursor(Field field) {
    return cursors.get(field.firstLeaf() - top.firstLeaf());
  }

  private @Nullable Object read(Field field) throws IOException {
    if (field.isRepeated()) {
      return readAll(field, this::readOne);
    }
    return skipIfAbsent(field) ? null : readOne(field);
  }

  private interface Reading {
    @Nullable Object read(Field field) throws IOException;
  }

  private List<@Nullable Object> readAll(Field repeated, Reading reading) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    if (!skipIfAbsent(repeated)) {
      do {
        items.add(reading.read(repeated));
      } while (cursor(repeated).repetition() == repeated.repetition());
    }
    return items;
  }

  private boolean skipIfAbsent(Field field) throws IOException {
    boolean absent = cursor(field).definition() < field.definition();
    if (absent) {
      skip(field);
    }
    return absent;
  }

  private void skip(Field field) throws IOException {
    if (field.isLeaf()) {
      take(field);
    }
    for (Field child : field.children()) {
      skip(child);
    }
  }

  private @Nullable Object take(Field leaf) throws IOException {
    Object value = cursor(leaf).take();
    bytes += ENTRY_BYTES + (value instanceof String text ? text.length() : 0);
    file.checkSize("a nested value", bytes - Batch.TARGET_BYTES);
    return value;
  }

  private @Nullable Object readOne(Field field) throws IOException {
    if (field.isLeaf()) {
      return take(field);
    }
    Field first = field.children().get(0);
    if (field.isList()) {
      // Older writers repeat the element itself, which is known by these names.
      boolean wrapped =
          first.children().size() == 1
              && !first.children().get(0).isRepeated()
              && !first.name().equals("array")
              && !first.name().equals(field.name() + "_tuple");
      return readAll(first, wrapped ? item -> read(item.children().get(0)) : this::readOne);
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    if (field.isMap()) {
      readAll(
          first,
          pair ->
              fields.put(
                  ValueText.format(requireNonNull(read(pair.children().get(0)))),
                  read(pair.children().get(1))));
    } else {
      for (Field child : field.children()) {
        fields.put(child.name(), read(child));
      }
    }
    return fields;
  }

  /** A leaf's next entry. */
  private static final class Cursor {
    private final LeafReader reader;
    private LeafReader.@Nullable Entries entries;
    private int at;

    Cursor(LeafReader reader) {
      this.reader = reader;
    }

    private LeafReader.@Nullable Entries current() throws IOException {
      if (entries == null || at == entries.values().size()) {
        int count = Math.min(ENTRIES_AT_ONCE, reader.available());
        entries = count <= 0 ? null : reader.readEntries(count);
        at = 0;
      }
      return entries;
    }

    int repetition() throws IOException {
      LeafReader.Entries current = current();
      return current == null ? 0 : current.repetitions()[at];
    }

    int definition() throws IOException {
      return requireNonNull(current()).definitions()[at];
    }

    @Nullable Object take() throws IOException {
      Vector values = requireNonNull(current()).values();
      return Conversion.value(values, at++, DataType.OBJECT);
    }
  }
}
