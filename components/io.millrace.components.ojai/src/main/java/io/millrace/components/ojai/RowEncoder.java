package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.ojai.driver.document.DocumentCodec;
import io.millrace.ojai.driver.document.FieldWriter;
import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.document.PackedDocument;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.ojai.driver.query.Mutator;
import io.millrace.ojai.driver.spi.Entries;
import io.millrace.support.document.DocumentMapping;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.store.Connection;
import org.ojai.store.DocumentMutation;

/** Turns rows into documents. All but {@link #update} is safe for many threads. */
final class RowEncoder {
  private static final byte[] NOTHING = {};
  private static final String VALUES = "values";

  private final Schema schema;
  private final DocumentMapping mapping;
  private final Database database;
  private final OjaiOutput.DataAction action;
  private final int idColumn;
  private final boolean[] asText;
  private final Mutations mutations;
  private final @Nullable ColumnPacker packer;
  private final @Nullable Overlay overlay;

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
    mutations = new Mutations(mapping, idColumn, database.connection());
    boolean packs =
        database.connection() instanceof StoreAdmin
            && database.holdsDecimals()
            && action != OjaiOutput.DataAction.DELETE;
    packer = packs ? ColumnPacker.of(mapping, asText, idColumn, this::stored) : null;
    overlay =
        packer != null && action == OjaiOutput.DataAction.UPDATE
            ? new Overlay(requireNonNull(FieldTree.of(mapping, schema.size())))
            : null;
  }

  /**
   * Throws {@link ValueException} for a row that cannot be stored as it is.
   *
   * @param writer the calling thread's own
   */
  Encoded encode(Batch batch, int row, FieldWriter writer) {
    if (packer != null && action != OjaiOutput.DataAction.UPDATE) {
      byte[] stored = packer.pack(batch, row, writer);
      Object id = idColumnOf(batch, row);
      return new Encoded(batch, row, id, PackedDocument.of(Keys.of(id), stored), null);
    }
    @Nullable Object[] values = values(batch, row);
    Map<String, @Nullable Object> tree = mapping.toDocument(values, false);
    Object id = checkId(tree.get(OjaiUrl.ID));
    if (action == OjaiOutput.DataAction.UPDATE) {
      return new Encoded(batch, row, id, null, mutations.of(Arrays.asList(values)));
    }
    Connection connection = database.connection();
    Document document =
        connection instanceof StoreAdmin
            ? PackedDocument.of(tree)
            : OjaiValues.document(tree, connection);
    return new Encoded(batch, row, id, document, null);
  }

  /**
   * Like {@link #encode}, for a bulk of our own driver. An update's entry is for {@link #update}.
   */
  void pack(Batch batch, int row, FieldWriter writer, Entries entries) {
    if (packer != null) {
      byte[] stored = packer.pack(batch, row, writer);
      entries.add(keyOf(batch, row), stored);
      return;
    }
    @Nullable Object[] values = values(batch, row);
    Map<String, @Nullable Object> tree = mapping.toDocument(values, false);
    entries.add(
        Keys.of(checkId(tree.get(OjaiUrl.ID))),
        switch (action) {
          case DELETE -> NOTHING;
          case UPDATE -> DocumentCodec.encode(Map.of(VALUES, Arrays.asList(values)));
          case INSERT, REPLACE, INSERT_OR_REPLACE, REPLACE_EXISTING -> DocumentCodec.encode(tree);
        });
  }

  /** Returns a stored document as a row that {@link #pack} has packed changes it. */
  byte[] update(byte[] key, byte[] document, byte[] row, FieldWriter writer) {
    if (overlay != null) {
      return overlay.apply(key, document, row, writer);
    }
    Map<String, @Nullable Object> tree = DocumentCodec.decode(key, document);
    Mutator.apply(
        mutations.of(Trees.items(requireNonNull(DocumentCodec.decode(key, row).get(VALUES)))),
        tree);
    return DocumentCodec.encode(tree);
  }

  private byte[] keyOf(Batch batch, int row) {
    return batch.column(idColumn) instanceof BytesVector text
            && text.type().kind() == Kind.STRING
            && !text.isNull(row)
            && text.lengths()[row] > 0
        ? Keys.ofText(text.data(), text.starts()[row], text.lengths()[row])
        : Keys.of(idColumnOf(batch, row));
  }

  private Object idColumnOf(Batch batch, int row) {
    Object given = batch.column(idColumn).get(row);
    return checkId(given == null ? null : stored(idColumn, given));
  }

  private @Nullable Object[] values(Batch batch, int row) {
    @Nullable Object[] values = new Object[schema.size()];
    for (int index = 0; index < values.length; index++) {
      Object value = batch.column(index).get(row);
      if (action == OjaiOutput.DataAction.DELETE && index != idColumn) {
        // A value that could not be stored is no reason to keep its document.
        boolean whole = mapping.path(index).isEmpty();
        value =
            whole && value instanceof Map<?, ?> fields
                ? Collections.singletonMap(OjaiUrl.ID, fields.get(OjaiUrl.ID))
                : null;
      }
      values[index] = value == null ? null : stored(index, value);
    }
    return values;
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
}
