package io.millrace.ojai.driver.document;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.FieldSegment;
import org.ojai.Value;
import org.ojai.json.Json;
import org.ojai.json.impl.JsonValueBuilder;

/**
 * Documents as the driver works on them: trees of {@link LinkedHashMap} and {@link ArrayList} whose
 * leaves are what {@link Value#getObject} gives.
 */
public final class Trees {
  private static final FieldPath ID = fieldNamed(Keys.ID);

  private Trees() {}

  /** Returns a tree that shares nothing with the given value, document, map or list. */
  public static @Nullable Object copyOf(@Nullable Object value) {
    return DocumentCodec.copy(value);
  }

  public static @Nullable Object idOf(Document document) {
    PackedDocument packed = PackedDocument.in(document);
    if (packed != null) {
      return packed.id();
    }
    Value id = document.getValue(ID);
    return id == null ? null : id.getObject();
  }

  public static Document toDocument(Map<?, ?> tree) {
    Document document = Json.newDocument();
    for (Map.Entry<?, ?> field : tree.entrySet()) {
      document.set(fieldNamed((String) field.getKey()), toValue(field.getValue()));
    }
    return document;
  }

  public static Value toValue(@Nullable Object tree) {
    if (tree instanceof Map<?, ?> fields) {
      return (Value) toDocument(fields);
    }
    if (tree instanceof List<?> items) {
      List<Value> values = new ArrayList<>(items.size());
      for (Object item : items) {
        values.add(toValue(item));
      }
      return Json.getValueBuilder().newValue(values);
    }
    return JsonValueBuilder.initFromObject(tree);
  }

  /** OJAI would read a name that is given as a string as a path, and split it at its dots. */
  private static FieldPath fieldNamed(String name) {
    return new FieldPath(new FieldSegment.NameSegment(name, null, true));
  }

  public static Value.Type typeOf(@Nullable Object tree) {
    if (tree instanceof Map) {
      return Value.Type.MAP;
    }
    return tree instanceof List ? Value.Type.ARRAY : toValue(tree).getType();
  }

  @SuppressWarnings("unchecked") // Every map of a tree has this type.
  public static Map<String, @Nullable Object> fields(Object tree) {
    return (Map<String, @Nullable Object>) tree;
  }

  @SuppressWarnings("unchecked") // Every list of a tree has this type.
  public static List<@Nullable Object> items(Object tree) {
    return (List<@Nullable Object>) tree;
  }

  /** A map of one field. */
  public static Map<String, @Nullable Object> single(String name, @Nullable Object value) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    map.put(name, value);
    return map;
  }

  public static byte[] bytesOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
