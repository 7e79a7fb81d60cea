package io.millrace.components.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.formats.binary.Conversion;
import io.millrace.components.formats.binary.StoredCalendar;
import io.millrace.components.formats.binary.StoredType;
import io.millrace.support.delimited.value.Words;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.util.Objects;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Reads one column chunk as entries: a value or null each, with its levels. */
final class LeafReader implements ColumnReader {
  private final Field leaf;
  private final Pages pages;
  private final StoredType stored;
  private final StoredCalendar calendar;
  private @Nullable Vector dictionary;
  private @Nullable Runs repetitions;
  private @Nullable Runs definitions;
  private @Nullable PageValues values;
  private int left;
  private int at;

  /** Entries of a nested column. */
  record Entries(Vector values, int[] repetitions, int[] definitions) {}

  LeafReader(Field leaf, StoredCalendar calendar, Pages pages) {
    this.calendar = calendar;
    this.leaf = leaf;
    this.pages = pages;
    stored = ParquetTypes.stored(leaf.element());
  }

  /** Returns how many entries the current page has left, which is none only at the chunk's end. */
  int available() throws IOException {
    while (left <= 0 && pages.hasNext()) {
      Pages.Page page = pages.next();
      switch (page.header().getType()) {
        case DICTIONARY_PAGE -> {
          int count = page.header().getDictionary_page_header().getNum_values();
          Objects.checkIndex(count, page.size() + 3);
          dictionary = PageValues.plain(leaf.element(), page, 0).read(count);
        }
        case DATA_PAGE -> startFirstVersion(page);
        case DATA_PAGE_V2 -> startSecondVersion(page);
        case INDEX_PAGE -> {}
      }
    }
    return left;
  }

  private void startFirstVersion(Pages.Page page) throws IOException {
    DataPageHeader header = page.header().getData_page_header();
    at = 0;
    repetitions = prefixedLevels(page, leaf.repetition(), header.getRepetition_level_encoding());
    definitions = prefixedLevels(page, leaf.definition(), header.getDefinition_level_encoding());
    startValues(page, header.getEncoding(), header.getNum_values());
  }

  private @Nullable Runs prefixedLevels(Pages.Page page, int largest, Encoding encoding) {
    if (largest == 0) {
      return null;
    }
    if (encoding != Encoding.RLE) {
      throw pages.unsupported("levels in the encoding " + encoding);
    }
    at += Integer.BYTES;
    return levels(page, largest, (int) Words.get(page.data(), at - Integer.BYTES));
  }

  private void startSecondVersion(Pages.Page page) throws IOException {
    DataPageHeaderV2 header = page.header().getData_page_header_v2();
    at = 0;
    repetitions = levels(page, leaf.repetition(), header.getRepetition_levels_byte_length());
    definitions = levels(page, leaf.definition(), header.getDefinition_levels_byte_length());
    startValues(page, header.getEncoding(), header.getNum_values());
  }

  private @Nullable Runs levels(Pages.Page page, int largest, int length) {
    at += length;
    return largest == 0 ? null : new Runs(page.data(), at - length, at, Runs.widthOf(largest));
  }

  private void startValues(Pages.Page page, @Nullable Encoding encoding, int entries)
      throws IOException {
    left = entries;
    if (encoding == null) {
      throw pages.unsupported("an unknown encoding");
    }
    if (encoding == Encoding.PLAIN || at == page.size()) {
      values = PageValues.plain(leaf.element(), page, at);
    } else if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
      values = PageValues.indexed(requireNonNull(dictionary), page, at);
    } else {
      values = PageValues.other(leaf.element(), encoding, page, at, entries);
    }
  }

  @Override
  public int prepare(int mostRows) throws IOException {
    if (available() <= 0) {
      throw new IOException("column " + leaf.name() + " has fewer values than there are rows");
    }
    return Math.min(mostRows, left);
  }

  @Override
  public Vector read(int rows) throws IOException {
    boolean complete = definitions == null || definitions.skipIfAll(leaf.definition(), rows);
    Vector column = values(rows, complete ? null : requireNonNull(definitions).read(rows));
    return stored.form() == StoredType.Form.JSON ? parsed(column) : column;
  }

  Entries readEntries(int count) throws IOException {
    int[] defined = definitions == null ? new int[count] : definitions.read(count);
    int[] repeated = repetitions == null ? new int[count] : repetitions.read(count);
    Vector column = values(count, defined);
    return new Entries(
        stored.form() == StoredType.Form.JSON ? parsed(column) : column, repeated, defined);
  }

  private Vector values(int count, int @Nullable [] defined) throws IOException {
    left -= count;
    int present = count;
    int[] rows = null;
    if (defined != null) {
      rows = new int[count];
      present = 0;
      for (int row = 0; row < count; row++) {
        rows[row] = defined[row] == leaf.definition() ? present++ : -1;
      }
    }
    Vector raw = requireNonNull(values).read(present);
    raw = rows == null || present == count ? raw : raw.select(rows, count);
    Vector typed =
        raw instanceof LongVector longs
            ? stored.fromLongs(count, raw.nulls(), longs.values())
            : stored.fromBytes((BytesVector) raw);
    return calendar.rebase(typed, stored);
  }

  private Vector parsed(Vector texts) throws IOException {
    VectorBuilder parsed = VectorBuilder.of(DataType.OBJECT, texts.size());
    for (int row = 0; row < texts.size(); row++) {
      try {
        Object text = Conversion.value(texts, row, DataType.STRING);
        parsed.add(text == null ? null : Json.parse((String) text));
      } catch (IllegalArgumentException e) {
        throw new IOException("column " + leaf.name() + " holds text that is not JSON", e);
      }
    }
    return parsed.build();
  }
}
