package io.millrace.components.ojai;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.ojai.driver.document.FieldWriter;
import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.document.PackedDocument;
import io.millrace.support.document.DocumentMapping;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.store.Connection;
import org.ojai.store.DocumentMutation;

/** Turns rows into documents. It is safe for many threads. */
final class RowEncoder {
  private final Schema schema;
  private final DocumentMapping mapping;
  private final Database database;
  private final OjaiOutput.DataAction action;
  private final int idColumn;
  private final boolean[] asText;
  private final FieldPath[] fields;
  private final @Nullable ColumnPacker packer;

  /**
   * One row, ready to be sent.
   *
   * @param id a string or a byte buffer
   * @param document for all but an update
   * @param mutation only for an update
   */
  record Encoded(
      Batch batch,
      int row,
      Object id,
      @Nullable Document document,
      @Nullable DocumentMutation mutation) {}

  RowEncoder(OjaiOutput.Settings settings, Schema schema, Database database) {
    this.schema = schema;
    this.database = database;
    action = settings.actionOnData();
    mapping = DocumentMapping.forWriting(schema, settings.mapping());
    idColumn = schema.indexOf(OjaiUrl.ID);
    asText = new boolean[schema.size()];
    for (String name : settings.textColumns()) {
      asText[schema.indexOf(name)] = true;
    }
    if (idColumn >= 0 && schema.column(idColumn).type().kind().isInteger()) {
      asText[idColumn] = true;
    }
    fields = new FieldPath[schema.size()];
    for (int index = 0; index < fields.length; index++) {
      if (!mapping.path(index).isEmpty()) {
        fields[index] = OjaiValues.path(mapping.path(index));
      }
    }
    boolean packs =
        database.connection() instanceof StoreAdmin
            && action != OjaiOutput.DataAction.UPDATE
            && action != OjaiOutput.DataAction.DELETE;
    packer = packs ? ColumnPacker.of(mapping, asText, idColumn, this::stored) : null;
  }

  /**
   * Throws {@link ValueException} for a row that cannot be stored as it is.
   *
   * @param writer the calling thread's own
   */
  Encoded encode(Batch batch, int row, FieldWriter writer) {
    if (packer != null) {
      byte[] stored = packer.pack(batch, row, writer);
      Object given = batch.column(idColumn).get(row);
      Object id = checkId(given == null ? null : stored(idColumn, given));
      return new Encoded(batch, row, id, PackedDocument.of(Keys.of(id), stored), null);
    }
    boolean deleting = action == OjaiOutput.DataAction.DELETE;
    @Nullable Object[] values = new Object[schema.size()];
    for (int index = 0; index < values.length; index++) {
      Object value = batch.column(index).get(row);
      if (deleting && index != idColumn) {
        // A value that could not be stored is no reason to keep its document.
        boolean whole = mapping.path(index).isEmpty();
        value =
            whole && value instanceof Map<?, ?> fields
                ? Collections.singletonMap(OjaiUrl.ID, fields.get(OjaiUrl.ID))
                : null;
      }
      values[index] = value == null ? null : stored(index, value);
    }
    Map<String, @Nullable Object> tree = mapping.toDocument(values, false);
    Object id = checkId(tree.get(OjaiUrl.ID));
    if (action == OjaiOutput.DataAction.UPDATE) {
      return new Encoded(batch, row, id, null, mutation(values));
    }
    Connection connection = database.connection();
    Document document =
        connection instanceof StoreAdmin
            ? PackedDocument.of(tree)
            : OjaiValues.document(tree, connection);
    return new Encoded(batch, row, id, document, null);
  }

  private @Nullable Object stored(int index, Object value) {
    Column column = schema.column(index);
    try {
      return asText[index]
          ? OjaiValues.text(value)
          : OjaiValues.stored(column.type().kind(), value, database.holdsDecimals());
    } catch (ValueException e) {
      throw e.in(column);
    }
  }

  private static Object checkId(@Nullable Object id) {
    if (id == null || id.equals("") || (id instanceof ByteBuffer bytes && !bytes.hasRemaining())) {
      throw new ValueException(ValueException.REQUIRED, "_id is required, and cannot be empty");
    }
    if (!(id instanceof String || id instanceof ByteBuffer)) {
      throw new ValueException(
          ValueException.INVALID,
          "the _id " + ValueException.quote(id) + " of a whole document must be a string or bytes");
    }
    return id;
  }

  /** A null column removes its field, so that the row reads back as it was written. */
  private DocumentMutation mutation(@Nullable Object[] values) {
    DocumentMutation mutation = database.connection().newMutation();
    for (int index = 0; index < values.length; index++) {
      List<String> path = mapping.path(index);
      if (path.isEmpty()) {
        if (values[index] instanceof Map<?, ?> whole) {
          merge(mutation, path, whole);
        }
      } else if (index != idColumn && values[index] == null) {
        mutation.delete(fields[index]);
      } else if (index != idColumn) {
        set(mutation, fields[index], values[index]);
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
          set(mutation, OjaiValues.path(path), field.getValue());
        }
      } else if (inner.isEmpty()) {
        mutation.merge(OjaiValues.path(path), database.connection().newDocument());
      } else {
        merge(mutation, path, inner);
      }
    }
  }

  private void set(DocumentMutation mutation, FieldPath path, @Nullable Object value) {
    Connection connection = database.connection();
    if (value instanceof Map<?, ?> map) {
      mutation.setOrReplace(path, OjaiValues.document(map, connection));
    } else {
      mutation.setOrReplace(
          path, OjaiValues.value(value, connection.getValueBuilder(), connection));
    }
  }
}
