package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.core.keys.CaseFolding;
import java.text.Collator;
import java.util.Locale;
import java.util.function.Function;

/** Bytes whose plain order is the order of a column that cannot be compared as it is stored. */
final class DerivedKey {
  private final SortKey key;
  private final Column column;

  DerivedKey(SortKey key, Column column) {
    this.key = key;
    this.column = column;
  }

  static boolean isNeeded(SortKey key, DataType type) {
    return type.storage() == DataType.Storage.OBJECT
        || (type.kind() == Kind.STRING && (key.ignoreCase() || key.locale() != null));
  }

  Vector of(Batch rows) {
    Vector values = rows.column(key.column());
    if (key.locale() == null && values instanceof BytesVector text) {
      return CaseFolding.of(text);
    }
    Function<Object, byte[]> encoding = encoding();
    VectorBuilder keys = VectorBuilder.of(DataType.BYTES, rows.size());
    for (int row = 0; row < rows.size(); row++) {
      Object value = values.get(row);
      keys.add(value == null ? null : encoding.apply(value));
    }
    return keys.build();
  }

  /** A new one for each batch, since threads would queue for a shared collator. */
  private Function<Object, byte[]> encoding() {
    Locale locale = key.locale();
    if (locale == null || column.type().kind() != Kind.STRING) {
      return new OrderedBytes(column.name())::of;
    }
    Collator collator = Collator.getInstance(locale);
    collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
    collator.setStrength(key.ignoreCase() ? Collator.SECONDARY : Collator.TERTIARY);
    return text -> collator.getCollationKey((String) text).toByteArray();
  }
}
