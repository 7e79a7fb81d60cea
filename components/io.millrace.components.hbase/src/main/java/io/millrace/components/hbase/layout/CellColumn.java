package io.millrace.components.hbase.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A column that is stored as a cell.
 *
 * @param index its place in the schema
 */
public record CellColumn(int index, Column column, byte[] family, byte[] qualifier, Codec codec) {
  /** The order of a row's cells in HBase. */
  static final Comparator<CellColumn> STORED_ORDER =
      Comparator.comparing(CellColumn::family, Arrays::compareUnsigned)
          .thenComparing(CellColumn::qualifier, Arrays::compareUnsigned);

  /** Such as {@code address:city}. */
  public String cell() {
    return new String(family, UTF_8) + ":" + new String(qualifier, UTF_8);
  }
}
