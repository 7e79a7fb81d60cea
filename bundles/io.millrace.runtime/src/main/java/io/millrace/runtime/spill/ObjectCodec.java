package io.millrace.runtime.spill;

import io.millrace.api.data.Kind;
import io.millrace.api.data.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Wide decimals, documents and objects as bytes. A value that might not come back the same stays on
 * the heap, and its number is written instead. Java serialization is no way round that, since it
 * drops transient fields in silence.
 */
final class ObjectCodec {
  private static final byte NULL = -1;
  private static final byte MAP = -2;
  private static final byte LIST = -3;
  private static final byte REFERENCE = -4;
  private static final int DEEPEST_WRITTEN = 200;

  private final List<Object> references = new ArrayList<>();

  void write(Vector column, int size, Encoder out) {
    Writer writer = new Writer(column.type().kind() == Kind.DOCUMENT, out);
    for (int row = 0; row < size; row++) {
      writer.write(column.get(row));
    }
  }

  @Nullable Object[] read(int count, ByteBuffer in) {
    @Nullable Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = readValue(in);
    }
    return values;
  }

  synchronized boolean hasReferences() {
    return !references.isEmpty();
  }

  synchronized void forgetReferences() {
    references.clear();
  }

  private synchronized int keep(Object value) {
    references.add(value);
    return references.size() - 1;
  }

  private synchronized Object kept(int number) {
    return references.get(number);
  }

  private @Nullable Object readValue(ByteBuffer in) {
    byte tag = in.get();
    return switch (tag) {
      case NULL -> null;
      case MAP -> {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
          map.put(readValue(in), readValue(in));
        }
        yield map;
      }
      case LIST -> new ArrayList<>(Arrays.asList(read(in.getInt(), in)));
      case REFERENCE -> kept(in.getInt());
      default -> ScalarCodec.read(tag, in);
    };
  }

  /** Writes one column's values. */
  private final class Writer {
    /** A document promises only maps and lists, whereas an object must keep its class. */
    private final boolean document;

    private final Encoder out;
    private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

    Writer(boolean document, Encoder out) {
      this.document = document;
      this.out = out;
    }

    void write(@Nullable Object value) {
      if (value == null) {
        out.room(1).put(NULL);
        return;
      }
      ScalarCodec scalar = ScalarCodec.of(value);
      if (scalar != null) {
        scalar.write(value, out);
      } else if (isContainer(value) && enclosing.size() < DEEPEST_WRITTEN && enclosing.add(value)) {
        writeContainer(value);
        enclosing.remove(value);
      } else {
        start(REFERENCE, keep(value));
      }
    }

    private boolean isContainer(Object value) {
      return document
          ? value instanceof Map || value instanceof List
          : value.getClass() == LinkedHashMap.class || value.getClass() == ArrayList.class;
    }

    private void writeContainer(Object container) {
      if (container instanceof Map<?, ?> map) {
        start(MAP, map.size());
        for (Map.Entry<?, ?> field : map.entrySet()) {
          write(field.getKey());
          write(field.getValue());
        }
      } else {
        List<?> items = (List<?>) container;
        start(LIST, items.size());
        for (Object item : items) {
          write(item);
        }
      }
    }

    private void start(byte tag, int number) {
      out.room(1 + Integer.BYTES).put(tag).putInt(number);
    }
  }
}
