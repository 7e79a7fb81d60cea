package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.OutputFile;
import io.millrace.support.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes one sink's rows to a sheet. The sinks of a subjob that name one file share its workbook.
 */
final class SheetWriter implements Sink.Writer<Cells> {
  private static final int LEAST_WIDTH = 12;
  private static final int MOST_WIDTH = 60;
  private static final int LONGEST_NAME = 31;

  private final FileOutputExcel.Settings settings;
  private final SinkContext context;
  private final Schema schema;
  private final OutputFile file;
  private final Shared shared;
  private final CellRange corner;
  private BookWriter.Styles styles = new BookWriter.Styles(0, new int[0], 0);
  private int sheets;
  private int nextRow;

  /** A file's workbook, which the last of its sinks finishes. */
  static final class Shared implements Closeable {
    private @Nullable BookWriter book;
    private int writers;

    @Override
    public void close() throws IOException {
      if (book != null) {
        book.close();
      }
    }
  }

  SheetWriter(FileOutputExcel.Settings settings, SinkContext context) throws Exception {
    this.settings = settings;
    this.context = context;
    schema = context.input();
    corner = CellRange.parse(settings.firstCell());
    file = Storage.stage(settings.path(), context);
    file.claim(context.componentId(), settings.append() != FileOutputExcel.Append.NONE);
    shared = context.sharedInSubjob(List.of(Shared.class, file), Shared.class, Shared::new);
    shared.writers++;
  }

  private BookWriter book() {
    return requireNonNull(shared.book);
  }

  @Override
  public void begin() throws IOException {
    if (shared.book == null) {
      OutputStream out = file.begin(false);
      if (settings.append() != FileOutputExcel.Append.NONE) {
        file.requireUnchanged();
      }
      InputFile old =
          settings.append() == FileOutputExcel.Append.NONE
              ? null
              : Storage.existing(settings.path(), context);
      old = old == null || old.size() == 0 ? null : old;
      boolean binary =
          old == null ? FileNames.endsIn(settings.path(), "xls") : Workbook.isBinary(old);

      shared.book =
          binary
              ? XlsWriter.open(old, out)
              : new XlsxWriter(old == null ? null : XlsxWorkbook.open(old), out);
    }
    if (corner.firstColumn() + schema.size() > book().mostColumns()) {
      throw new JobException(
          "a sheet of " + settings.path() + " has at most " + book().mostColumns() + " columns");
    }
    int[] numbers =
        schema.columns().stream()
            .map(this::format)
            .mapToInt(format -> format.isEmpty() ? 0 : book().style(format))
            .toArray();
    styles = new BookWriter.Styles(corner.firstColumn(), numbers, 0);
    startSheet();
  }

  private String format(Column column) {
    int scale = Math.min(column.type().scale(), 2 * CellText.DIGITS);
    return settings
        .formats()
        .getOrDefault(
            column.name(),
            switch (column.type().kind()) {
              case DATE -> "yyyy-mm-dd";
              case TIME -> "hh:mm:ss";
              case TIMESTAMP -> "yyyy-mm-dd hh:mm:ss";
              // The usual format shows twelve digits with an exponent.
              case LONG -> "0";
              case DECIMAL ->
                  column.type().size() == 0 ? "" : scale == 0 ? "0" : "0." + "0".repeat(scale);
              default -> "";
            });
  }

  private void startSheet() throws IOException {
    String suffix = ++sheets == 1 ? "" : " (" + sheets + ")";
    String name =
        settings
                .sheet()
                .substring(0, Math.min(settings.sheet().length(), LONGEST_NAME - suffix.length()))
            + suffix;
    int[] widths = new int[corner.firstColumn() + schema.size()];
    for (int index = 0; index < schema.size(); index++) {
      Column column = schema.column(index);
      int usual =
          column.type().kind() == Kind.BOOLEAN
                  || column.type().kind() == Kind.INT
                  || column.type().kind() == Kind.DATE
              ? LEAST_WIDTH
              : 20;
      widths[corner.firstColumn() + index] =
          Math.min(
              MOST_WIDTH,
              Math.max(usual, Math.max(column.name().length(), format(column).length()) + 2));
    }
    int last = book().startSheet(name, settings.append() == FileOutputExcel.Append.ROWS, widths);
    nextRow = (int) Math.max(last + 1, corner.firstRow());
    if (settings.header() && last < corner.firstRow()) {
      book()
          .write(
              Cells.header(schema),
              0,
              nextRow++,
              new BookWriter.Styles(corner.firstColumn(), styles.numbers(), book().style(null)));
    }
  }

  @Override
  public Cells encode(Batch batch, Rejects rejects) {
    return Cells.of(batch, book().serials(), rejects);
  }

  @Override
  public void write(Cells cells, Rejects rejects) throws IOException {
    for (int row = 0; row < cells.rows(); row++) {
      while (nextRow > book().mostRows()) {
        if (!settings.moreSheets() || corner.firstRow() >= book().mostRows()) {
          throw new JobException(
              String.format(
                  Locale.ROOT,
                  "a sheet of %s holds at most %,d rows; set moreSheets to go on in further sheets",
                  settings.path(),
                  book().mostRows()));
        }
        startSheet();
      }
      book().write(cells, row, nextRow++, styles);
    }
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    if (sheets > 1) {
      context.note("the rows fill " + sheets + " sheets");
    }
    if (--shared.writers == 0) {
      book().finish();
    }
  }
}
