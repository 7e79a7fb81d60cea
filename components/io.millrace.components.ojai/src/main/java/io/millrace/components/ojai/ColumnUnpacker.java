package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.VectorBuilder;
import io.millrace.ojai.driver.document.FieldReader;
import io.millrace.ojai.driver.document.PackedDocument;
import io.millrace.support.document.DocumentMapping;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;

/** Takes the stored documents of Millrace's driver straight to columns, with no map on the way. */
final class ColumnUnpacker {
  private final Schema schema;
  private final FieldTree root;
  private final int idColumn;

  private ColumnUnpacker(Schema schema, FieldTree root, int idColumn) {
    this.schema = schema;
    this.root = root;
    this.idColumn = idColumn;
  }

  /** Returns null if a field is wanted twice, as it is with a whole document. */
  static @Nullable ColumnUnpacker of(Schema schema, DocumentMapping mapping) {
    FieldTree root = FieldTree.of(mapping, schema.size());
    return root == null
        ? null
        : new ColumnUnpacker(schema, root, mapping.columnAt(List.of(OjaiUrl.ID)));
  }

  /** Adds a row, or adds nothing and returns false if the document does not fit the schema. */
  boolean add(PackedDocument document, BatchBuilder rows) {
    try {
      if (idColumn >= 0) {
        addValue(idColumn, document.id(), rows);
      }
      if (addFields(root, document.fields(), rows) && addMissing(rows)) {
        rows.endRow();
        return true;
      }
    } catch (ValueException e) {
      rows.discardRow();
      return false;
    }
    rows.discardRow();
    return false;
  }

  private boolean addFields(FieldTree parent, FieldReader reader, BatchBuilder rows) {
    int expected = 0;
    while (reader.nextField()) {
      int index = parent.find(reader, expected);
      if (index < 0 || reader.type() == Value.TYPE_CODE_NULL) {
        reader.skip();
        continue;
      }
      expected = index + 1;
      FieldTree field = parent.children.get(index);
      if (field.column >= 0) {
        addField(field.column, reader, rows);
      } else if (reader.type() != Value.TYPE_CODE_MAP || !addFields(field, reader, rows)) {
        return false;
      }
    }
    return true;
  }

  private void addField(int column, FieldReader reader, BatchBuilder rows) {
    DataType type = schema.column(column).type();
    if (reader.type() == StoredAsIs.typeCode(type.kind())) {
      ((VectorBuilder.OfLongs) rows.column(column)).addStored(reader.whole());
    } else if (reader.type() == Value.TYPE_CODE_STRING
        && type.kind() == Kind.STRING
        && type.size() == 0) {
      int start = reader.skipBytes();
      ((VectorBuilder.OfBytes) rows.column(column))
          .addStored(reader.bytes(), start, reader.position() - start);
    } else {
      addValue(column, reader.value(), rows);
    }
  }

  private void addValue(int column, @Nullable Object stored, BatchBuilder rows) {
    rows.column(column)
        .add(OjaiValues.fit(schema.column(column), requireNonNull(OjaiValues.readValue(stored))));
  }

  private boolean addMissing(BatchBuilder rows) {
    for (int column = 0; column < schema.size(); column++) {
      if (rows.column(column).size() == rows.size()) {
        if (schema.column(column).required()) {
          return false;
        }
        rows.column(column).addNull();
      }
    }
    return true;
  }
}
