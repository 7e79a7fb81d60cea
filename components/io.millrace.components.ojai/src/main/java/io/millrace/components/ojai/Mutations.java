package io.millrace.components.ojai;

import io.millrace.support.document.DocumentMapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.store.Connection;
import org.ojai.store.DocumentMutation;

/** Makes the mutation by which a row updates its document. */
record Mutations(DocumentMapping mapping, int idColumn, Connection connection) {
  /** A null column removes its field, so that the row reads back as it was written. */
  DocumentMutation of(List<@Nullable Object> values) {
    DocumentMutation mutation = connection.newMutation();
    for (int index = 0; index < values.size(); index++) {
      List<String> path = mapping.path(index);
      Object value = values.get(index);
      if (path.isEmpty()) {
        if (value instanceof Map<?, ?> whole) {
          merge(mutation, path, whole);
        }
      } else if (index != idColumn && value == null) {
        mutation.delete(OjaiValues.path(path));
      } else if (index != idColumn) {
        set(mutation, path, value);
      }
    }
    return mutation;
  }

  private void merge(DocumentMutation mutation, List<String> parent, Map<?, ?> map) {
    for (Map.Entry<?, ?> field : map.entrySet()) {
      List<String> path = new ArrayList<>(parent);
      path.add((String) field.getKey());
      if (!(field.getValue() instanceof Map<?, ?> inner)) {
        if (!path.equals(List.of(OjaiUrl.ID))) {
          set(mutation, path, field.getValue());
        }
      } else if (inner.isEmpty()) {
        mutation.merge(OjaiValues.path(path), connection.newDocument());
      } else {
        merge(mutation, path, inner);
      }
    }
  }

  private void set(DocumentMutation mutation, List<String> path, @Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      mutation.setOrReplace(OjaiValues.path(path), OjaiValues.document(map, connection));
    } else {
      mutation.setOrReplace(
          OjaiValues.path(path), OjaiValues.value(value, connection.getValueBuilder(), connection));
    }
  }
}
