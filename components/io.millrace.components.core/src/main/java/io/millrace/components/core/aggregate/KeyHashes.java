package io.millrace.components.core.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Vector;
import io.millrace.components.core.keys.CaseFolding;
import io.millrace.components.core.keys.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The hashes by which an engine sends rows with equal keys to one task. */
final class KeyHashes {
  private KeyHashes() {}

  static long[] of(Batch rows, List<String> names, List<String> ignoreCase) {
    Vector[] columns = new Vector[names.size()];
    List<DataType> types = new ArrayList<>();
    for (int index = 0; index < columns.length; index++) {
      Vector column = rows.column(rows.schema().indexOf(names.get(index)));
      columns[index] =
          ignoreCase.contains(names.get(index)) ? CaseFolding.of((BytesVector) column) : column;
      types.add(columns[index].type());
    }
    Keys keys = new Keys(types).load(columns, rows.size());
    long[] hashes = new long[rows.size()];
    Arrays.setAll(hashes, keys::hash);
    return hashes;
  }
}
