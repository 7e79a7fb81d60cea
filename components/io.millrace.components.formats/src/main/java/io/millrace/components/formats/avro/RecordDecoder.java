package io.millrace.components.formats.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.formats.binary.Conversion;
import io.millrace.components.formats.binary.StoredCalendar;
import io.millrace.components.formats.binary.StoredType;
import io.millrace.components.formats.binary.TypedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Decodes the records of one block into columns. */
final class RecordDecoder {
  private static final int MAX_DEPTH = 200;

  /** Roughly the heap that one value takes in a list or map. */
  private static final int ENTRY_BYTES = 64;

  private final byte[] data;
  private final BinaryDecoder decoder;
  private final InputStream unread;
  private final Types types;
  private final String file;
  private final int mostBytes;
  private long nestedBytes;

  /** Remembers what each of a file's types stands for. Threads share it. */
  static final class Types {
    private final IdentityHashMap<Schema, StoredType> known = new IdentityHashMap<>();

    private final StoredCalendar calendar;

    Types(StoredCalendar calendar) {
      this.calendar = calendar;
    }

    synchronized StoredType of(Schema type) {
      return known.computeIfAbsent(type, AvroTypes::stored);
    }
  }

  RecordDecoder(byte[] data, Types types, String file, int mostBytes) {
    this.data = data;
    this.types = types;
    this.file = file;
    this.mostBytes = mostBytes;
    decoder = DecoderFactory.get().binaryDecoder(data, null);
    unread = decoder.inputStream();
  }

  boolean isEnd() throws IOException {
    return decoder.isEnd();
  }

  TypedFile.Piece read(List<Schema.Field> fields, int[] wanted, int mostRows) throws IOException {
    Collector[] collectors = new Collector[fields.size()];
    for (int index = 0; index < collectors.length; index++) {
      collectors[index] = new Collector(fields.get(index).schema(), mostRows);
    }
    nestedBytes = 0;
    int rows = 0;
    for (; rows < mostRows && nestedBytes < Batch.TARGET_BYTES; rows++) {
      for (Collector collector : collectors) {
        collector.read(rows, 0);
      }
    }
    Vector[] columns = new Vector[wanted.length];
    for (int index = 0; index < wanted.length; index++) {
      columns[index] = collectors[wanted[index]].build(rows);
    }
    return new TypedFile.Piece(rows, columns);
  }

  private @Nullable Object value(Schema type, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new JobException(file + " has a value nested more than " + MAX_DEPTH + " levels deep");
    }
    nestedBytes += ENTRY_BYTES;
    if (nestedBytes - Batch.TARGET_BYTES > mostBytes) {
      throw TypedFile.tooLarge(file, "a nested value", mostBytes);
    }
    return switch (type.getType()) {
      case NULL -> null;
      case UNION -> value(type.getTypes().get(decoder.readIndex()), depth);
      case RECORD -> record(type, depth + 1);
      case ARRAY -> list(type.getElementType(), depth + 1);
      case MAP -> map(type.getValueType(), depth + 1);
      default -> {
        Collector one = new Collector(type, 1);
        one.read(0, depth);
        yield Conversion.value(one.build(1), 0, DataType.OBJECT);
      }
    };
  }

  private Map<String, @Nullable Object> record(Schema type, int depth) throws IOException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Schema.Field field : type.getFields()) {
      fields.put(field.name(), value(field.schema(), depth));
    }
    return fields;
  }

  private List<@Nullable Object> list(Schema itemType, int depth) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    for (long count = decoder.readArrayStart(); count > 0; count = decoder.arrayNext()) {
      for (long index = 0; index < count; index++) {
        items.add(value(itemType, depth));
      }
    }
    return items;
  }

  private Map<String, @Nullable Object> map(Schema valueType, int depth) throws IOException {
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    for (long count = decoder.readMapStart(); count > 0; count = decoder.mapNext()) {
      for (long index = 0; index < count; index++) {
        int length = decoder.readInt();
        entries.put(new String(data, skip(length), length, UTF_8), value(valueType, depth));
      }
    }
    return entries;
  }

  /** Passes over bytes, and returns where they start. */
  private int skip(int length) throws IOException {
    int start = Objects.checkFromIndexSize(data.length - unread.available(), length, data.length);
    decoder.skipFixed(length);
    return start;
  }

  /** One field's values, as they are stored. */
  private final class Collector {
    private final Schema type;
    private final Schema.Type kind;
    private final int capacity;

    /** For a union of null and one other type, that type's index; else -1. */
    private final int presentIndex;

    private boolean @Nullable [] nulls;
    private long[] numbers = {};
    private int[] starts = {};
    private int[] lengths = {};
    private @Nullable VectorBuilder objects;

    Collector(Schema declared, int capacity) {
      this.capacity = capacity;
      type = AvroTypes.withoutNull(declared);
      kind = type.getType();
      presentIndex = declared.isUnion() && !type.isUnion() ? declared.getTypes().indexOf(type) : -1;
      switch (kind) {
        case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> numbers = new long[capacity];
        case STRING, BYTES, FIXED -> {
          starts = new int[capacity];
          lengths = new int[capacity];
        }
        default -> objects = VectorBuilder.of(types.of(type).type(), capacity);
      }
    }

    void read(int row, int depth) throws IOException {
      if (presentIndex >= 0 && Objects.checkIndex(decoder.readIndex(), 2) != presentIndex) {
        nulls = nulls == null ? new boolean[capacity] : nulls;
        nulls[row] = true;
        if (objects != null) {
          objects.addNull();
        }
        return;
      }
      switch (kind) {
        case BOOLEAN -> numbers[row] = decoder.readBoolean() ? 1 : 0;
        case INT -> numbers[row] = decoder.readInt();
        case LONG -> numbers[row] = decoder.readLong();
        case FLOAT -> numbers[row] = Double.doubleToLongBits(decoder.readFloat());
        case DOUBLE -> numbers[row] = Double.doubleToLongBits(decoder.readDouble());
        case STRING, BYTES, FIXED -> {
          lengths[row] = kind == Schema.Type.FIXED ? type.getFixedSize() : decoder.readInt();
          starts[row] = skip(lengths[row]);
        }
        case ENUM -> requireNonNull(objects).add(type.getEnumSymbols().get(decoder.readEnum()));
        default -> requireNonNull(objects).add(value(type, depth));
      }
    }

    Vector build(int rows) {
      if (objects != null) {
        return objects.build();
      }
      StoredType stored = types.of(type);
      return numbers.length > 0
          ? types.calendar.rebase(stored.fromLongs(rows, nulls, numbers), stored)
          : stored.fromBytes(new BytesVector(DataType.BYTES, rows, nulls, data, starts, lengths));
    }
  }
}
