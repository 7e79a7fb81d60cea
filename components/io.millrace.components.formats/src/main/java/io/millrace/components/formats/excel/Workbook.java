package io.millrace.components.formats.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.millrace.api.JobException;
import io.millrace.support.storage.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open xlsx or xls file. */
interface Workbook extends Closeable {
  List<Tab> tabs();

  Serials serials();

  /** Starts a sheet. Only one is read at a time. */
  Sheet open(int index) throws IOException;

  /** A worksheet's name, and whether the workbook shows it. */
  record Tab(String name, boolean visible) {}

  /** The rows of a sheet, of which empty ones may be left out. */
  interface Sheet extends Closeable {
    @Nullable SheetRow next() throws IOException;
  }

  /** Opens a file by what it holds, since names often mislead. */
  static Workbook open(InputFile file) throws IOException {
    if (isBinary(file)) {
      try {
        return XlsWorkbook.open(file);
      } catch (NoClassDefFoundError e) {
        throw new JobException(
            file.name()
                + " is in the xls format, whatever its name; add --with xls to millrace build",
            e);
      }
    }
    return XlsxWorkbook.open(file);
  }

  /** Whether a file is xls and not xlsx. If it is neither, this says what it is. */
  static boolean isBinary(InputFile file) throws IOException {
    String start;
    try (InputStream in = Channels.newInputStream(file.channel())) {
      start = new String(in.readNBytes(64), ISO_8859_1);
    }
    if (start.startsWith("PK") || start.startsWith("\u00D0\u00CF")) {
      return !start.startsWith("PK");
    }
    String what =
        start.matches("(?s)[^\\w<]*<.*")
            ? "holds HTML or XML; open it in a spreadsheet program, and save it as xlsx"
            : "is not an Excel workbook; if it is text with separators, read it with FileInputDelimited";
    throw new JobException(
        file.name() + " " + (start.isEmpty() ? "is empty, and not an Excel workbook" : what));
  }

  /** Libraries meet damage as whatever exception comes first. */
  static JobException damaged(String name, Exception cause) {
    return cause instanceof JobException worded
        ? worded
        : new JobException(name + " is damaged or cut short", cause);
  }
}
