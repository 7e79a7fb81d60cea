package io.millrace.components.formats.parquet;

import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** Holds one column's pages until their row group is written. */
final class ChunkWriter {
  private final PageEncoder encoder;
  private final Distinct dictionary;
  private final List<PageEncoder.Stored> pages = new ArrayList<>();
  private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
  private long bytes;
  private long nulls;
  private long least = Long.MAX_VALUE;
  private long most = Long.MIN_VALUE;

  ChunkWriter(PageEncoder encoder) {
    this.encoder = encoder;
    dictionary = encoder.newDictionary();
  }

  long bytes() {
    return bytes + dictionary.bytes();
  }

  void add(PageEncoder.Draft draft) throws IOException {
    nulls += draft.nulls();
    least = Math.min(least, draft.least());
    most = Math.max(most, draft.most());
    PageEncoder.Stored page;
    if (draft.content() instanceof PageEncoder.Stored plain) {
      page = plain;
      encodings.add(Encoding.PLAIN);
    } else {
      page = finish((PageEncoder.Indexed) draft.content());
      encodings.add(Encoding.PLAIN_DICTIONARY);
    }
    pages.add(page);
    bytes += page.body().length;
  }

  private PageEncoder.Stored finish(PageEncoder.Indexed draft) throws IOException {
    int[] numbers = dictionary.addAll(draft.distinct());
    int[] indexes = draft.indexes();
    for (int row = 0; row < indexes.length; row++) {
      indexes[row] = numbers[indexes[row]];
    }

    int width = Math.max(1, Runs.widthOf(dictionary.size() - 1));
    TextBuffer content = draft.levels();
    content.append((byte) width);
    Runs.write(indexes, indexes.length, width, content);
    return encoder.dataPage(content, draft.rows(), Encoding.PLAIN_DICTIONARY);
  }

  /** Writes the pages at a position of the file, and returns what the footer says of them. */
  ColumnChunk write(OutputStream out, long position, long rows, CompressionCodec codec)
      throws IOException {
    ColumnMetaData column =
        new ColumnMetaData()
            .setType(encoder.element().getType())
            .setEncodings(List.copyOf(encodings))
            .setPath_in_schema(List.of(encoder.element().getName()))
            .setCodec(codec)
            .setNum_values(rows)
            .setStatistics(statistics())
            .setData_page_offset(position);
    if (dictionary.size() > 0) {
      PageEncoder.Stored first = encoder.dictionaryPage(dictionary);
      pages.add(0, first);
      column
          .setDictionary_page_offset(position)
          .setData_page_offset(position + first.header().length + first.body().length);
    }
    long stored = 0;
    long plain = 0;
    for (PageEncoder.Stored page : pages) {
      out.write(page.header());
      out.write(page.body());
      stored += page.header().length + page.body().length;
      plain += page.header().length + page.plainSize();
    }
    return new ColumnChunk(0)
        .setMeta_data(column.setTotal_compressed_size(stored).setTotal_uncompressed_size(plain));
  }

  private Statistics statistics() {
    Statistics statistics = new Statistics().setNull_count(nulls);
    Type type = encoder.element().getType();
    if (least <= most && (type == Type.INT32 || type == Type.INT64)) {
      statistics.setMin_value(bytesOf(least, type)).setMax_value(bytesOf(most, type));
    }
    return statistics;
  }

  private static byte[] bytesOf(long value, Type type) {
    byte[] word = new byte[Long.BYTES];
    Words.set(word, 0, value);
    return type == Type.INT64 ? word : Arrays.copyOf(word, Integer.BYTES);
  }
}
