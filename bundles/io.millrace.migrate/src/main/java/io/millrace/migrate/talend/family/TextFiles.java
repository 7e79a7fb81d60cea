package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.DatePatterns;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Files of rows: delimited, positional and other text, and Excel. */
final class TextFiles {
  private static final String FILE_NAME = "FILE_NAME:=FILENAME";
  private static final int LETTERS = 26;

  private TextFiles() {}

  static void register(Families families) {
    families.add("tFileInputDelimited", TextFiles::readDelimited);
    families.add("tFileOutputDelimited", TextFiles::writeDelimited, FILE_NAME);
    families.add(
        "tFileInputFullRow",
        step ->
            Text.reader(step, "FileInputFullRow")
                .when(step.is("REMOVE_EMPTY_ROW"), "skipEmptyLines")
                .set("schema", Schemas.parsed(step)));
    families.add(
        "tFileRowCount",
        step ->
            Text.reader(step, "FileInputFullRow")
                .when(step.is("IGNORE_EMPTY_ROW"), "skipEmptyLines"),
        "COUNT:NB_LINE");
    families.add(
        "tFileInputRegex|tApacheLogInput",
        step -> {
          step.parameters().pass("REMOVE_EMPTY_ROW", "IGNORE_ERROR_MESSAGE");
          List<Field> fields = Text.withGroups(step, step.node().columns());
          Text.reader(step, "FileInputRegex")
              .set("regex", step.values().needed("REGEX"))
              .when(!step.is("DIE_ON_ERROR") && step.readers().size() < 2, "skipUnmatched")
              .set("schema", Schemas.stored(step, Schemas.parsed(step, fields, Map.of())));
          Shapes.give(step, new Flow(step.id(), fields), Map.of());
        });
    families.add("tFileOutputLDIF", LdifFiles::write);
    families.add("tFileInputPositional", TextFiles::readPositional);
    families.add("tFileOutputPositional", TextFiles::writePositional, FILE_NAME);
    families.add(
        "tFileInputProperties",
        step -> {
          if (!step.parameters().get("FILE_FORMAT").matches("|PROPERTIES_FORMAT")) {
            step.todo("only the .properties format is read");
          }
          Text.reader(step, "FileInputProperties").set("schema", Schemas.parsed(step));
        });
    families.add(
        "tFileOutputProperties",
        step -> step.sink("FileOutputProperties").set("path", step.values().path("FILENAME")));
    families.add("tFileInputExcel", TextFiles::readExcel);
    families.add("tFileOutputExcel", TextFiles::writeExcel, FILE_NAME);
    families.add(
        "tFileInputParquet|tAvroInput",
        step ->
            step.source(step.node().type().contains("Avro") ? "FileInputAvro" : "FileInputParquet")
                .set("path", step.values().path("FILENAME", "FILE_PATH"))
                .set("schema", Schemas.plain(step.node().columns())));
    families.add(
        "tFileOutputParquet|tAvroOutput",
        step ->
            step.sink(step.node().type().contains("Avro") ? "FileOutputAvro" : "FileOutputParquet")
                .set("path", step.values().path("FILENAME", "FILE_PATH")));
  }

  private static void readDelimited(Step step) {
    step.parameters().pass("REMOVE_EMPTY_ROW", "SPLITRECORD");
    Entries keys =
        Text.reader(step, "FileInputDelimited")
            .set("header", false)
            .set("separator", step.values().separator("FIELDSEPARATOR"));
    // Talend's limit counts in each of a zip's files, and the one here in all.
    if (step.values().count("LIMIT") == null && step.is("UNCOMPRESS")) {
      String archive = Java.withoutComments(step.values().pathAsJava("FILENAME"));
      keys.set("path", "${java:routines.ZipFiles.unzipped(" + archive + ")}");
    }
    quotes(step, keys);
    keys.set("emptyAs", step.node().columns().stream().anyMatch(Field::isText) ? "strings" : null)
        .when(!step.is("CHECK_FIELDS_NUM"), "raggedRows")
        .when(step.is("TRIMALL") && !step.is("CSV_OPTION"), "trim");
    Text.numbers(step, keys);
    keys.set("schema", Schemas.parsed(step));
    // Talend also trims inside quotes.
    List<String> trimmed =
        !step.is("TRIMALL")
            ? step.parameters().ticked("TRIMSELECT", "TRIM")
            : step.is("CSV_OPTION") ? Field.names(step.node().columns()) : List.of();
    Text.tidy(step, trimmed, false, true);
  }

  private static void writeDelimited(Step step) {
    boolean csv = step.is("CSV_OPTION");
    boolean systems = step.is("OS_LINE_SEPARATOR_AS_ROW_SEPARATOR");
    String lines = step.values().separator(csv ? "CSVROWSEPARATOR" : "ROWSEPARATOR");
    String separator = step.values().separator("FIELDSEPARATOR");
    // A lone column of text often holds whole lines, separators and all.
    boolean whole =
        !csv
            && !step.is("INCLUDEHEADER")
            && step.node().columns().size() == 1
            && step.node().columns().get(0).isText();
    Entries keys =
        Text.writer(step, whole ? "FileOutputFullRow" : "FileOutputDelimited")
            .set("encoding", Text.encoding(step, false))
            .set("header", step.is("INCLUDEHEADER") ? null : false)
            .set("separator", ",".equals(separator) ? null : separator)
            .set("lineSeparator", "\\n".equals(lines) || (csv && systems) ? null : lines)
            .when(step.is("APPEND"), "append")
            .when(csv, "quoteAll");
    quotes(step, keys);
    if (whole) {
      keys.toMap().keySet().removeAll(Set.of("header", "separator", "quote"));
    }
    step.parameters().pass("COMPRESS", "FILE_EXIST_EXCEPTION");
    // Talend splits rather than zips where both are ticked, and does not zip what it appends.
    if (!step.is("APPEND")) {
      Text.split(step, keys);
      keys.when(step.is("COMPRESS") && !step.is("SPLIT"), "zip");
      keys.set("replace", step.is("FILE_EXIST_EXCEPTION") ? false : null);
    } else if (step.is("SPLIT")) {
      step.todo("it appends to each of several files; append to one");
    }
  }

  private static void quotes(Step step, Entries keys) {
    String quote =
        step.is("CSV_OPTION") ? step.values().of(step.parameters().get("TEXT_ENCLOSURE")) : "";
    String escape = step.is("CSV_OPTION") ? step.values().separator("ESCAPE_CHAR") : null;
    keys.set("quote", quote.equals("\"") ? null : quote)
        .set("escape", "\\\\".equals(escape) ? "\\" : null);
  }

  static String widths(Step step) {
    return step.is("ADVANCED_OPTION") || step.node().type().contains("Output")
        ? step.parameters().column("FORMATS", "SIZE").stream()
            .map(step.values()::of)
            .collect(Collectors.joining(","))
        : step.values().needed("PATTERN");
  }

  private static void readPositional(Step step) {
    step.parameters().pass("REMOVE_EMPTY_ROW", "PROCESS_LONG_ROW");
    Entries keys =
        Text.reader(step, "FileInputPositional")
            .set("widths", widths(step))
            .set("trim", step.is("TRIMALL") ? null : false)
            .set("raggedRows", true);
    if (step.is("ADVANCED_OPTION") && !paddings(step).equals(Set.of(" "))) {
      step.todo("its columns have paddings of their own; trim them in a Map");
    }
    Text.numbers(step, keys);
    keys.set("schema", Schemas.parsed(step));
    Text.tidy(
        step,
        step.is("TRIMALL") ? List.of() : step.parameters().ticked("TRIMSELECT", "TRIM"),
        true,
        true);
  }

  private static Set<String> paddings(Step step) {
    return step.parameters().column("FORMATS", "PADDING_CHAR").stream()
        .map(step.values()::of)
        .collect(Collectors.toSet());
  }

  private static void writePositional(Step step) {
    Map<String, String> align = new LinkedHashMap<>();
    for (Parameters.Row row : step.parameters().table("FORMATS")) {
      String padding = step.values().of(row.get("PADDING_CHAR"));
      String side =
          row.get("ALIGN").contains("R")
              ? "right"
              : row.get("ALIGN").contains("C") ? "center" : "left";
      boolean zeros = padding.equals("0") && side.equals("right");
      align.put(row.get("SCHEMA_COLUMN"), zeros ? "zeros" : side);
      if (!zeros && !padding.equals(" ")) {
        step.todo(
            "the column "
                + row.get("SCHEMA_COLUMN")
                + " has a padding of its own; pad it in a Map");
      }
    }
    Set<String> keep = Set.copyOf(step.parameters().column("FORMATS", "KEEP"));
    String lines = step.values().separator("ROWSEPARATOR");
    Text.writer(step, "FileOutputPositional")
        .set("encoding", Text.encoding(step, false))
        .set("widths", widths(step))
        .set("align", align)
        .set(
            "overflow",
            keep.equals(Set.of("'L'"))
                ? "keepStart"
                : keep.equals(Set.of("'R'")) ? "keepEnd" : null)
        .set("lineSeparator", "\\n".equals(lines) ? null : lines)
        .when(step.is("INCLUDEHEADER"), "header")
        .when(step.is("APPEND"), "append");
  }

  private static void readExcel(Step step) {
    Values values = step.values();
    step.parameters()
        .pass("VERSION_2007", "READ_REAL_VALUE", "NOVALIDATE_ON_CELL", "INCLUDE_PHONETICRUNS");
    List<String> sheets = new ArrayList<>();
    StringJoiner patterns = new StringJoiner("|");
    for (Parameters.Row row :
        step.is("ALL_SHEETS") ? List.<Parameters.Row>of() : step.parameters().table("SHEETLIST")) {
      String name = row.get("SHEETNAME");
      if (row.is("USE_REGEX") || name.matches("\"\\d+\"")) {
        patterns.add(values.of(name));
      } else {
        sheets.add(
            name.matches("\\d{1,4}")
                ? String.valueOf(Integer.parseInt(name) + 1)
                : values.of(name));
      }
    }
    String first = values.count("FIRST_COLUMN");
    String range = first == null || first.equals("1") ? null : cell(step, "FIRST_COLUMN", "", 0);
    String last = values.count("LAST_COLUMN");
    if (last != null
        && last.matches("\\d{1,5}")
        && Integer.parseInt(last) < step.node().columns().size()) {
      step.todo(
          "its last column lies before the schema's end; take the further columns out of the schema");
    }
    boolean several = step.is("ALL_SHEETS") || sheets.size() > 1 || patterns.length() > 0;
    boolean each = step.is("AFFECT_EACH_SHEET");
    Entries keys =
        step.source("FileInputExcel")
            .set("path", values.path("FILENAME"))
            .set("sheets", sheets)
            .set(
                "sheetPattern",
                step.is("ALL_SHEETS") ? ".*" : patterns.length() > 0 ? patterns.toString() : null)
            .set("header", false)
            .set("range", range)
            .set("skipRows", values.count("HEADER"))
            .set("footerRows", values.count("FOOTER"))
            .set("limit", values.count("LIMIT"))
            .set("repeatOnSheets", (several && !each) ? false : null)
            .when(step.is("STOPREAD_ON_EMPTYROW"), "stopAtEmptyRow")
            .when(step.is("TRIMALL"), "trim")
            .when(step.is("DIE_ON_ERROR"), "dieOnError");
    if (step.is("ADVANCED_SEPARATOR")) {
      Text.numbers(step, keys);
    }
    // A cell that holds a date needs no pattern, so an odd one may never have been used.
    List<Field> columns = new ArrayList<>();
    for (Field field : step.node().columns()) {
      boolean odd = DatePatterns.needsJava(field, true);
      if (odd) {
        step.remark(
            field.name()
                + " takes date cells and ISO text, but no text in the pattern "
                + field.pattern());
      }
      columns.add(odd ? Field.of(field.name(), "Date") : field);
    }
    keys.set("schema", Schemas.stored(step, Schemas.parsed(step, columns, Map.of())));
    Text.tidy(
        step,
        step.is("TRIMALL") ? List.of() : step.parameters().ticked("TRIMSELECT", "TRIM"),
        true,
        true);
  }

  /** A cell's name, from settings that count from 1 less the offset. */
  private static @Nullable String cell(Step step, String column, String row, int offset) {
    String across = step.parameters().get(column).strip();
    String down = row.isEmpty() ? "1" : step.parameters().get(row).strip();
    if (!across.matches("\\d{1,5}") || !down.matches("\\d{1,7}")) {
      step.todo("Java computes its first cell");
      return null;
    }
    StringBuilder name = new StringBuilder();
    for (int left = Integer.parseInt(across) + offset; left > 0; left = (left - 1) / LETTERS) {
      name.insert(0, (char) ('A' + (left - 1) % LETTERS));
    }
    return name.append(Integer.parseInt(down) + offset).toString();
  }

  private static void writeExcel(Step step) {
    step.parameters()
        .pass(
            "VERSION_2007",
            "IS_ALL_AUTO_SZIE",
            "RECALCULATE_FORMULA",
            "KEEP_CELL_FORMATING",
            "STREAMING_APPEND",
            "DELETE_EMPTYFILE");
    boolean rows = step.is("APPEND_SHEET");
    Entries keys = step.sink("FileOutputExcel");
    Map<String, String> formats = new LinkedHashMap<>();
    step.node().columns().stream()
        .filter(Field::isDate)
        .forEach(
            date -> formats.compute(date.name(), (name, none) -> Java.constant(date.pattern())));
    formats.values().removeIf(String::isEmpty);
    formats.replaceAll(
        (column, pattern) ->
            pattern.replace('\'', '"').replace("SSS", "000").toLowerCase(Locale.ROOT));
    keys.set("path", step.values().path("FILENAME"))
        .set("sheet", step.values().textUnless("Sheet1", "SHEETNAME"))
        .set("header", step.is("INCLUDEHEADER") ? null : false)
        .set("append", !step.is("APPEND_FILE") ? null : rows ? "rows" : "sheet")
        .set(
            "firstCell",
            step.is("FIRST_CELL_Y_ABSOLUTE") ? cell(step, "FIRST_CELL_X", "FIRST_CELL_Y", 1) : null)
        .set("formats", formats);
  }
}
