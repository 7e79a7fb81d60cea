package io.millrace.support.delimited.value;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes batches from fields of text. Threads may share one. */
public final class BatchParser {
  private final Schema schema;
  private final FieldParser[] parsers;

  /** Takes the rows that have a value which does not fit. */
  public interface BadRows {
    /**
     * Takes one row, with its first fault.
     *
     * @param values each column's value, or null where none fits
     */
    void accept(int row, @Nullable Object[] values, ValueException fault);
  }

  /** A parser of tables with one field for each column, spelt as {@link FieldParser#of} expects. */
  public BatchParser(Schema schema) {
    this.schema = schema;
    parsers = new FieldParser[schema.size()];
    for (int index = 0; index < parsers.length; index++) {
      parsers[index] = FieldParser.of(schema.column(index));
    }
  }

  /** Returns the good rows, of which there may be none. */
  public Batch parse(FieldTable table, BadRows badRows) {
    ParsedColumn[] columns = new ParsedColumn[parsers.length];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = ParsedColumn.of(schema.column(index), parsers[index], table, index);
    }
    return assemble(schema, table.rows(), columns, badRows);
  }

  /** The same, for a caller that chooses each column's field and parser itself. */
  public static Batch assemble(Schema schema, int rows, ParsedColumn[] columns, BadRows badRows) {
    Vector[] vectors = new Vector[columns.length];
    List<ParsedColumn> faulty = new ArrayList<>();
    for (int index = 0; index < columns.length; index++) {
      vectors[index] = columns[index].vector();
      if (columns[index].hasFaults()) {
        faulty.add(columns[index]);
      }
    }
    Batch all = Batch.of(schema, rows, vectors);
    if (faulty.isEmpty()) {
      return all;
    }
    int[] good = new int[rows];
    int count = 0;
    for (int row = 0; row < rows; row++) {
      ValueException fault = null;
      for (int i = 0; i < faulty.size() && fault == null; i++) {
        fault = faulty.get(i).fault(row);
      }
      if (fault == null) {
        good[count++] = row;
      } else {
        badRows.accept(row, all.row(row), fault);
      }
    }
    return all.select(good, count);
  }
}
