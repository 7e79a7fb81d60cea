package io.millrace.components.formats.fields;

import java.util.ArrayList;
import java.util.List;

/** The records behind a table's rows, as objects that are spelt out only if one is rejected. */
public final class KeptRecords implements TextTable.Origin {
  private final String source;
  private final List<Object> records = new ArrayList<>();

  public KeptRecords(String source) {
    this.source = source;
  }

  /** Takes the next row's record, whose {@code toString} is its text. */
  public void add(Object record) {
    records.add(record);
  }

  @Override
  public String source() {
    return source;
  }

  @Override
  public String record(int row) {
    return records.get(row).toString();
  }
}
