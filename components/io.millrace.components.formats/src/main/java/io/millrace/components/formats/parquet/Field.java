package io.millrace.components.formats.parquet;

import io.millrace.api.data.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * One node of a file's schema.
 *
 * @param definition the definition level at which it is there
 * @param repetition the repetition level at which it, or the nearest repeated parent, repeats
 * @param firstLeaf the number of its first column chunk
 */
record Field(
    SchemaElement element, int definition, int repetition, int firstLeaf, List<Field> children) {
  private static final int MAX_DEPTH = 200;

  static List<Field> topLevel(List<SchemaElement> elements) throws IOException {
    Iterator<SchemaElement> remaining = elements.iterator();
    return children(remaining.next(), remaining, 0, 0, new AtomicInteger(), 0);
  }

  private static List<Field> children(
      SchemaElement parent,
      Iterator<SchemaElement> remaining,
      int definition,
      int repetition,
      AtomicInteger leaves,
      int depth)
      throws IOException {
    if (depth > MAX_DEPTH) {
      throw new IOException("its columns are nested more than " + MAX_DEPTH + " levels deep");
    }
    List<Field> fields = new ArrayList<>();
    for (int index = 0; index < parent.getNum_children(); index++) {
      SchemaElement element = remaining.next();
      FieldRepetitionType occurs = element.getRepetition_type();
      int defined = definition + (occurs == FieldRepetitionType.REQUIRED ? 0 : 1);
      int repeated = repetition + (occurs == FieldRepetitionType.REPEATED ? 1 : 0);
      int first = element.getNum_children() == 0 ? leaves.getAndIncrement() : leaves.get();
      List<Field> children = children(element, remaining, defined, repeated, leaves, depth + 1);
      fields.add(new Field(element, defined, repeated, first, children));
    }
    return fields;
  }

  String name() {
    return element.getName();
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  boolean isRepeated() {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  boolean isFlat() {
    return isLeaf() && !isRepeated();
  }

  private boolean wrapsRepeated() {
    return children.size() == 1 && children.get(0).isRepeated();
  }

  boolean isList() {
    return wrapsRepeated()
        && (element.getConverted_type() == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST()));
  }

  boolean isMap() {
    return wrapsRepeated()
        && children.get(0).children.size() == 2
        && (element.getConverted_type() == ConvertedType.MAP
            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP()));
  }

  DataType columnType() {
    if (isFlat()) {
      return ParquetTypes.stored(element).type();
    }
    return isRepeated() || isList() ? DataType.OBJECT : DataType.DOCUMENT;
  }
}
