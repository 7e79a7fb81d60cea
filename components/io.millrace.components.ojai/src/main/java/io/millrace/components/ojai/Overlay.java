package io.millrace.components.ojai;

import io.millrace.ojai.driver.document.FieldReader;
import io.millrace.ojai.driver.document.FieldWriter;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;

/**
 * Updates a stored document with a row's stored form, copying fields without decoding them. As with
 * a mutation, a field keeps its place, new ones go to the end, and a column that is null removes
 * its field. It serves one thread.
 */
final class Overlay {
  private final FieldTree fields;

  /** For each child that is a parent, its own overlay. */
  private final @Nullable Overlay[] inner;

  /** Where each child lies in the row, while it is yet to be written; else its end is 0. */
  private final int[] starts;

  private final int[] ends;

  Overlay(FieldTree fields) {
    this.fields = fields;
    inner = new Overlay[fields.children.size()];
    for (int index = 0; index < inner.length; index++) {
      FieldTree child = fields.children.get(index);
      inner[index] = child.column < 0 ? new Overlay(child) : null;
    }
    starts = new int[inner.length];
    ends = new int[inner.length];
  }

  byte[] apply(byte[] key, byte[] document, byte[] row, FieldWriter writer) {
    forget();
    locate(new FieldReader(key, row));
    merge(new FieldReader(key, document), row, writer.start());
    return writer.finish();
  }

  private void forget() {
    for (int index = 0; index < inner.length; index++) {
      ends[index] = 0;
      if (inner[index] != null) {
        inner[index].forget();
      }
    }
  }

  private void locate(FieldReader row) {
    for (int start = row.position(), index = -1; row.nextField(); start = row.position()) {
      index = fields.find(row, index + 1);
      if (inner[index] != null) {
        inner[index].locate(row);
      } else {
        row.skip();
      }
      starts[index] = start;
      ends[index] = row.position();
    }
  }

  private void merge(FieldReader old, byte[] row, FieldWriter writer) {
    for (int start = old.position(), expected = 0; old.nextField(); start = old.position()) {
      int index = fields.find(old, expected);
      expected = index < 0 ? expected : index + 1;
      Overlay parent = index < 0 ? null : inner[index];
      if (parent != null && old.type() == Value.TYPE_CODE_MAP) {
        writer.putStored(old.bytes(), start, old.position());
        parent.merge(old, row, writer);
        writer.closeMap();
        ends[index] = 0;
        continue;
      }
      old.skip();
      if (index < 0 || (parent != null && ends[index] == 0)) {
        writer.putStored(old.bytes(), start, old.position());
      } else {
        write(index, row, writer);
      }
    }
    for (int index = 0; index < inner.length; index++) {
      write(index, row, writer);
    }
  }

  private void write(int index, byte[] row, FieldWriter writer) {
    if (ends[index] > 0) {
      writer.putStored(row, starts[index], ends[index]);
      ends[index] = 0;
    }
  }
}
