package io.millrace.components.formats.fields;

import io.millrace.support.delimited.read.ColumnFormat;
import io.millrace.support.delimited.value.FieldTable;
import io.millrace.support.storage.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shows column formats a file's values in order, as far as it takes to settle them. The file is
 * opened again only if its first piece does not do.
 */
final class TableSurvey implements ColumnFormat.Survey, Closeable {
  private final List<ColumnFormat> formats;
  private final InputFile file;
  private final Records.Opener opener;
  private Records.@Nullable Piece first;
  private Iterator<TextTable> tables = Collections.emptyIterator();
  private @Nullable Records again;
  private @Nullable TextTable table;
  private int row;

  TableSurvey(
      List<ColumnFormat> formats, Records.Piece first, InputFile file, Records.Opener opener) {
    this.formats = formats;
    this.first = first;
    this.file = file;
    this.opener = opener;
  }

  @Override
  public synchronized void settle(ColumnFormat format) throws IOException {
    while (format.isOpen()) {
      if (table != null && row < table.rows()) {
        observe(table, row++);
      } else if (tables.hasNext()) {
        table = tables.next();
        row = 0;
      } else if (!nextPiece()) {
        formats.forEach(ColumnFormat::conclude);
      }
    }
  }

  private void observe(TextTable rows, int index) {
    FieldTable fields = rows.fields();
    for (int field = 0; field < formats.size(); field++) {
      if (formats.get(field).isOpen()) {
        formats.get(field).observe(fields, index, field, rows.line(index));
      }
    }
  }

  private boolean nextPiece() throws IOException {
    Records.Piece piece = first;
    first = null;
    if (piece == null && file.isRepeatable()) {
      if (again == null) {
        again = opener.open(file);
        again.next();
      }
      piece = again.next();
    }
    tables = piece == null ? Collections.emptyIterator() : piece.scan();
    return piece != null;
  }

  @Override
  public synchronized void close() throws IOException {
    if (again != null) {
      again.close();
    }
  }
}
