package io.millrace.components.core.map;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.api.expression.Frame;
import io.millrace.components.core.keys.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joined rows that wait on disk, in order, while their matches are sought. */
final class JoinedFile {
  private final List<Schema> tables;
  private final Schema schema;
  private final Spill spill;
  private final BitSet lastPieces = new BitSet();

  JoinedFile(List<Schema> tables, Scratch scratch) throws IOException {
    this.tables = tables;
    List<Column> columns = new ArrayList<>();
    for (Schema table : tables) {
      for (Column column : table.columns()) {
        columns.add(Column.of(Integer.toString(columns.size()), column.type()));
      }
    }
    columns.add(Column.of("origin", DataType.INT));
    columns.add(Column.of("code", DataType.STRING));
    columns.add(Column.of("message", DataType.STRING));
    schema = new Schema(columns);
    spill = scratch.spill(schema);
  }

  int size() {
    return spill.size();
  }

  void write(Joined rows) throws IOException {
    List<Vector> columns = new ArrayList<>();
    for (int table = 0; table < tables.size(); table++) {
      for (int column = 0; column < tables.get(table).size(); column++) {
        columns.add(rows.table(table).column(column));
      }
    }
    long[] origins = new long[rows.size()];
    VectorBuilder codes = VectorBuilder.of(DataType.STRING, rows.size());
    VectorBuilder messages = VectorBuilder.of(DataType.STRING, rows.size());
    for (int row = 0; row < origins.length; row++) {
      Frame.Failure state = rows.state(row);
      origins[row] = rows.origin(row);
      codes.add(state == null ? null : state.code());
      // An exception's message may hold half of a surrogate pair, which a column refuses.
      messages.add(state == null ? null : new String(state.message().getBytes(UTF_8), UTF_8));
    }
    columns.add(new LongVector(DataType.INT, origins.length, null, origins));
    columns.add(codes.build());
    columns.add(messages.build());
    int number = spill.write(Batch.of(schema, rows.size(), columns.toArray(new Vector[0])));
    lastPieces.set(number, rows.isLast());
  }

  Joined read(int number) throws IOException {
    Batch stored = spill.read(number);
    Batch[] batches = new Batch[tables.size()];
    int column = 0;
    for (int table = 0; table < batches.length; table++) {
      int first = column;
      batches[table] =
          Batch.lazy(tables.get(table), stored.size(), index -> stored.column(first + index));
      column += tables.get(table).size();
    }
    long[] storedOrigins = ((LongVector) stored.column(column)).values();
    BytesVector codes = (BytesVector) stored.column(column + 1);
    BytesVector messages = (BytesVector) stored.column(column + 2);
    int[] origins = new int[stored.size()];
    Frame.@Nullable Failure[] states = null;
    for (int row = 0; row < origins.length; row++) {
      origins[row] = (int) storedOrigins[row];
      if (!codes.isNull(row)) {
        states = states == null ? new Frame.Failure[origins.length] : states;
        states[row] = new Frame.Failure(codes.getString(row), messages.getString(row));
      }
    }
    return new Joined(batches, origins, states, lastPieces.get(number));
  }
}
