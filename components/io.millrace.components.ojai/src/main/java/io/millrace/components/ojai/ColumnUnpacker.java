package io.millrace.components.ojai;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;

/** Takes the stored documents of Millrace's driver straight to columns, with no map on the way. */
final class ColumnUnpacker {
  private final Schema schema;
  private final Field root = new Field("");
  private int idColumn = -1;

  /** A field that is a column, or the parent of some. */
  private static final class Field {
    final byte[] name;
    final List<Field> children = new ArrayList<>();
    int column = -1;

    Field(String name) {
      this.name = name.getBytes(UTF_8);
    }

    Field child(String childName) {
      Field wanted = new Field(childName);
      for (Field child : children) {
        if (Arrays.equals(child.name, wanted.name)) {
          return child;
        }
      }
      children.add(wanted);
      return wanted;
    }
  }

  private ColumnUnpacker(Schema schema) {
    this.schema = schema;
  }

  /** Returns null if a field is wanted twice, as it is with a whole document. */
  static @Nullable ColumnUnpacker of(Schema schema, DocumentMapping mapping) {
    ColumnUnpacker unpacker = new ColumnUnpacker(schema);
    for (int column = 0; column < schema.size(); column++) {
      List<String> path = mapping.path(column);
      Field field = unpacker.root;
      for (String name : path) {
        field = field.column < 0 ? field.child(name) : field;
      }
      if (path.isEmpty()
          || field.column >= 0
          || !field.children.isEmpty()
          || (path.size() > 1 && path.get(0).equals(OjaiUrl.ID))) {
        return null;
      }
      field.column = column;
      if (path.get(0).equals(OjaiUrl.ID)) {
        unpacker.idColumn = column;
      }
    }
    return unpacker;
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

  private boolean addFields(Field parent, FieldReader reader, BatchBuilder rows) {
    int expected = 0;
    while (reader.nextField()) {
      int index = find(parent.children, expected, reader);
      if (index < 0 || reader.type() == Value.TYPE_CODE_NULL) {
        reader.value();
        continue;
      }
      expected = index + 1;
      Field field = parent.children.get(index);
      if (field.column >= 0) {
        addField(field.column, reader, rows);
      } else if (reader.type() != Value.TYPE_CODE_MAP || !addFields(field, reader, rows)) {
        return false;
      }
    }
    return true;
  }

  /** Fields mostly come in the columns' order, so the search starts after the last one found. */
  private static int find(List<Field> fields, int first, FieldReader reader) {
    for (int step = 0; step < fields.size(); step++) {
      int index = first + step < fields.size() ? first + step : first + step - fields.size();
      if (reader.isNamed(fields.get(index).name)) {
        return index;
      }
    }
    return -1;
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
