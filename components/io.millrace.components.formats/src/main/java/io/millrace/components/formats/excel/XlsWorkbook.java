package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.components.formats.excel.SheetRow.Cell;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.OldExcelFormatException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.SharedValueRecordBase;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/** An xls workbook. The file is held in memory, and its records are decoded one at a time. */
final class XlsWorkbook implements Workbook {
  private final String name;
  private final POIFSFileSystem container;
  private final List<BoundSheetRecord> bound = new ArrayList<>();
  private final Map<Integer, String> codes = new HashMap<>();
  private final List<CellFormat> formats = new ArrayList<>();
  private SSTRecord texts = new SSTRecord();
  private Serials serials = Serials.FROM_1900;
  private RecordFactoryInputStream records;

  /** The number of the last section that was started: 0 for the workbook's own, then the sheets. */
  private int section = -1;

  private int depth;

  private XlsWorkbook(InputFile file) throws IOException {
    name = file.name();
    try (InputStream in = file.open()) {
      container = new POIFSFileSystem(in);
    }
    records = start();
    for (Record record = nextRecord(); depth > 0; record = nextRecord()) {
      if (record instanceof BoundSheetRecord sheet) {
        bound.add(sheet);
      } else if (record instanceof FormatRecord format) {
        codes.put(format.getIndexCode(), format.getFormatString());
      } else if (record instanceof ExtendedFormatRecord style) {
        formats.add(CellFormat.of(style.getFormatIndex(), codes.get((int) style.getFormatIndex())));
      } else if (record instanceof SSTRecord shared) {
        texts = shared;
      } else if (record instanceof DateWindow1904Record window && window.getWindowing() == 1) {
        serials = Serials.FROM_1904;
      }
    }
  }

  static Workbook open(InputFile file) {
    long most = Runtime.getRuntime().maxMemory() / 4;
    if (file.size() > most) {
      throw new JobException(
          file.name()
              + " is larger than "
              + (most >> 20)
              + " MB, a quarter of the heap; save it as xlsx, or raise -Xmx in JAVA_OPTS");
    }
    try {
      return new XlsWorkbook(file);
    } catch (EncryptedDocumentException e) {
      throw new JobException(file.name() + " is protected by a password; save it without one", e);
    } catch (OldExcelFormatException e) {
      throw new JobException(file.name() + " is from Excel 95 or older; save it as xlsx", e);
    } catch (IOException | RuntimeException e) {
      throw Workbook.damaged(file.name(), e);
    }
  }

  private RecordFactoryInputStream start() throws IOException {
    section = -1;
    depth = 0;
    String stream = HSSFWorkbook.getWorkbookDirEntryName(container.getRoot());
    return new RecordFactoryInputStream(container.createDocumentInputStream(stream), false);
  }

  private Record nextRecord() {
    Record record = requireNonNull(records.nextRecord());
    if (record instanceof BOFRecord) {
      section += depth++ == 0 ? 1 : 0;
    } else if (record instanceof EOFRecord) {
      depth--;
    }
    return record;
  }

  @Override
  public List<Tab> tabs() {
    return bound.stream()
        .map(sheet -> new Tab(sheet.getSheetname(), !sheet.isHidden() && !sheet.isVeryHidden()))
        .toList();
  }

  @Override
  public Serials serials() {
    return serials;
  }

  @Override
  public Sheet open(int index) {
    int position = bound.get(index).getPositionOfBof();
    long wanted = 1 + bound.stream().filter(sheet -> sheet.getPositionOfBof() < position).count();
    try {
      records = section >= wanted ? start() : records;
      while (section < wanted) {
        nextRecord();
      }
    } catch (IOException | RuntimeException e) {
      throw Workbook.damaged(name, e);
    }
    return new Rows();
  }

  @Override
  public void close() throws IOException {
    container.close();
  }

  private final class Rows implements Sheet {
    private @Nullable SheetRow row;

    @Override
    public @Nullable SheetRow next() {
      try {
        while (depth > 0) {
          // A chart within the sheet has cell records of its own.
          if (nextRecord() instanceof CellValueRecordInterface record && depth == 1) {
            SheetRow ended = add(record);
            if (ended != null) {
              return ended;
            }
          }
        }
      } catch (RuntimeException e) {
        throw Workbook.damaged(name, e);
      }
      SheetRow last = row;
      row = null;
      return last;
    }

    /** Adds a cell, and returns the row that this ends, if it does. */
    private @Nullable SheetRow add(CellValueRecordInterface record) {
      Cell cell = cell(record);
      if (cell == null) {
        return null;
      }
      long number = record.getRow() + 1L;
      if (row != null && number < row.number) {
        throw new JobException(
            name
                + " has its cells out of order; open it in a spreadsheet program, and save it again");
      }
      SheetRow ended = row != null && number > row.number ? row : null;
      row = row == null || ended != null ? new SheetRow(number, 8) : row;
      row.set(record.getColumn(), cell);
      return ended;
    }

    private @Nullable Cell cell(CellValueRecordInterface record) {
      CellFormat format =
          record.getXFIndex() < formats.size()
              ? formats.get(record.getXFIndex())
              : CellFormat.GENERAL;
      if (record instanceof LabelSSTRecord label) {
        return new Cell(
            SheetRow.Type.TEXT, texts.getString(label.getSSTIndex()).getString(), format);
      } else if (record instanceof LabelRecord label) {
        return new Cell(SheetRow.Type.TEXT, label.getValue(), format);
      } else if (record instanceof NumberRecord number) {
        return new Cell(SheetRow.Type.NUMBER, Double.toString(number.getValue()), format);
      } else if (record instanceof BoolErrRecord flag) {
        return flag.isBoolean()
            ? new Cell(SheetRow.Type.BOOLEAN, String.valueOf(flag.getBooleanValue()), format)
            : error(flag.getErrorValue());
      }
      return record instanceof FormulaRecord formula ? result(formula, format) : null;
    }

    private Cell result(FormulaRecord formula, CellFormat format) {
      CellType type = formula.getCachedResultTypeEnum();
      if (type == CellType.STRING) {
        Record next = formula.hasCachedResultString() ? nextRecord() : null;
        while (next instanceof SharedValueRecordBase) {
          next = nextRecord();
        }
        return new Cell(
            SheetRow.Type.TEXT, next == null ? "" : ((StringRecord) next).getString(), format);
      }
      if (type == CellType.BOOLEAN) {
        return new Cell(
            SheetRow.Type.BOOLEAN, String.valueOf(formula.getCachedBooleanValue()), format);
      }
      return type == CellType.ERROR
          ? error(formula.getCachedErrorValue())
          : new Cell(SheetRow.Type.NUMBER, Double.toString(formula.getValue()), format);
    }

    private Cell error(int code) {
      return new Cell(
          SheetRow.Type.ERROR, FormulaError.forInt(code).getString(), CellFormat.GENERAL);
    }

    @Override
    public void close() {}
  }
}
