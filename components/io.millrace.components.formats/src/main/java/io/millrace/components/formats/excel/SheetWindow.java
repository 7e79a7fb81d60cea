package io.millrace.components.formats.excel;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.support.text.Names;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a sheet that the settings leave: in the range, not empty, and neither skipped nor
 * footer.
 */
final class SheetWindow implements Closeable {
  /** How far down a header is looked for. */
  static final int HEAD_ROWS = 100;

  private static final Pattern SPACES = Pattern.compile("[\\s\u00a0]+");

  final String name;
  private final Workbook.Sheet sheet;
  private final CellRange range;
  private final long firstRow;
  private final int footerRows;
  private final boolean stopAtEmpty;
  private final Deque<SheetRow> ahead = new ArrayDeque<>();
  private long aheadBytes;
  private long previous = -1;
  private boolean ended;

  SheetWindow(
      Workbook workbook, int index, FileInputExcel.Settings settings, boolean first, boolean last)
      throws IOException {
    name = workbook.tabs().get(index).name();
    range = CellRange.parse(settings.range());
    firstRow = range.firstRow() + (first || settings.repeatOnSheets() ? settings.skipRows() : 0);
    footerRows = last || settings.repeatOnSheets() ? settings.footerRows() : 0;
    stopAtEmpty = settings.stopAtEmptyRow();
    sheet = workbook.open(index);
  }

  /** The indexes of the sheets that the settings choose. */
  static List<Integer> choose(Workbook workbook, FileInputExcel.Settings settings, String file) {
    List<String> names = workbook.tabs().stream().map(Workbook.Tab::name).toList();
    Set<Integer> chosen = new LinkedHashSet<>();
    for (String name : settings.sheets()) {
      int index = names.indexOf(name);
      index =
          index >= 0 ? index : names.stream().map(Names::fold).toList().indexOf(Names.fold(name));
      index = index < 0 && name.matches("[0-9]{1,4}") ? Integer.parseInt(name) - 1 : index;
      if (index < 0 || index >= names.size()) {
        throw new JobException(file + " has no sheet '" + name + "'" + Names.hint(name, names));
      }
      chosen.add(index);
    }
    String pattern = settings.sheetPattern();
    for (int index = 0; index < names.size(); index++) {
      if (pattern == null
          ? chosen.isEmpty() && workbook.tabs().get(index).visible()
          : names.get(index).matches(pattern)) {
        chosen.add(index);
      }
    }
    if (chosen.isEmpty()) {
      throw new JobException(
          file
              + " has no sheet "
              + (pattern == null ? "that is visible" : "whose name matches " + pattern)
              + "; its sheets are "
              + names);
    }
    return List.copyOf(chosen);
  }

  CellRange range() {
    return range;
  }

  /** The first rows, which {@link #next} still gives. */
  List<SheetRow> head() throws IOException {
    while (ahead.size() < HEAD_ROWS && aheadBytes < Batch.TARGET_BYTES && !ended) {
      readAhead();
    }
    return List.copyOf(ahead);
  }

  /** Drops the rows up to a header, which are among the {@link #head}. */
  void startBelow(SheetRow header) {
    while (!ahead.isEmpty() && ahead.element().number <= header.number) {
      ahead.remove();
    }
    previous = header.number;
  }

  @Nullable SheetRow next() throws IOException {
    while (ahead.size() <= footerRows && !ended) {
      readAhead();
    }
    SheetRow row = ahead.size() > footerRows ? ahead.remove() : null;
    if (row == null || (stopAtEmpty && previous >= 0 && row.number > previous + 1)) {
      return null;
    }
    previous = row.number;
    return row;
  }

  private void readAhead() throws IOException {
    SheetRow row = sheet.next();
    ended = row == null || row.number > range.lastRow();
    if (row != null && !ended && row.number >= firstRow && row.filled(range, 1) > 0) {
      ahead.add(row);
      aheadBytes += row.bytes();
    }
  }

  /**
   * A row's cells as names, from the range's first column. An empty cell is named by its place, and
   * a name that comes again gets its place added.
   */
  List<String> headings(SheetRow row, int leastWidth, Serials serials) {
    List<String> names = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    int width =
        Math.max(leastWidth, Math.min(row.width(), range.lastColumn() + 1) - range.firstColumn());
    for (int place = 1; place <= width; place++) {
      int column = range.firstColumn() + place - 1;
      SheetRow.Cell cell = column > range.lastColumn() ? null : row.cell(column);
      String text = SPACES.matcher(CellText.shown(cell, serials)).replaceAll(" ").strip();
      names.add(text.isEmpty() ? "column" + place : taken.add(text) ? text : text + "_" + place);
    }
    return names;
  }

  @Override
  public void close() throws IOException {
    sheet.close();
  }
}
