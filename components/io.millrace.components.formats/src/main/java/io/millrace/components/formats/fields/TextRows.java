package io.millrace.components.formats.fields;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.components.formats.rows.FileRows;
import io.millrace.components.formats.rows.Fitted;
import io.millrace.support.delimited.read.ColumnFormat;
import io.millrace.support.delimited.value.FieldTable;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.InputFile;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads files whose values are text. Each column has one format throughout a file. */
public final class TextRows extends FileRows {
  private final Records.Opener opener;
  private final Schema schema;
  private final Options options;
  private final RunContext context;
  private final Set<String> noted = ConcurrentHashMap.newKeySet();

  /**
   * How to read.
   *
   * @param numberStyles those that a column's numbers may be in, the preferred one first
   */
  public record Options(List<NumberStyle> numberStyles, @Nullable Long limit) {}

  public TextRows(
      List<InputFile> files,
      Records.Opener opener,
      Schema schema,
      Options options,
      RunContext context) {
    super(files, options.limit);
    this.opener = opener;
    this.schema = schema;
    this.options = options;
    this.context = context;
  }

  /** Reports separators that give no number style. */
  public static void checkSeparators(
      @Nullable String decimal, @Nullable String thousands, Planner planner) {
    try {
      if (planner.isKnown("decimalSeparator") && planner.isKnown("thousandsSeparator")) {
        NumberStyle.choices(decimal, thousands);
      }
    } catch (IllegalArgumentException e) {
      String message = requireNonNull(e.getMessage());
      planner.problem(message, message.substring(0, message.indexOf(' ')));
    }
  }

  /** Reads an object column whose text is JSON. */
  public static Fitted parseJson(Column column, FieldTable table, int field) {
    return Fitted.byValue(
        column,
        table.rows(),
        row -> {
          String text = table.text(row, field);
          try {
            return text == null ? null : Json.parse(text);
          } catch (IllegalArgumentException e) {
            throw new ValueException(ValueException.INVALID, String.valueOf(e.getMessage()));
          }
        });
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  protected Reading open(InputFile file) throws IOException {
    return new Pieces(file);
  }

  @Override
  protected void ended() {
    opener.ended(this::note);
  }

  private void note(String message) {
    if (noted.add(message)) {
      context.note(message);
    }
  }

  private final class Pieces implements Reading {
    private final InputFile file;
    private final Records records;
    private final List<ColumnFormat> formats = new ArrayList<>();
    private @Nullable TableSurvey survey;

    Pieces(InputFile file) throws IOException {
      this.file = file;
      ColumnFormat.Place place =
          (line, message) -> new JobException(file.name() + ":" + line + ": " + message);
      for (Column column : schema.columns()) {
        Column spelt = opener.appliesPatterns() ? column.withPattern(null) : column;
        formats.add(ColumnFormat.of(spelt, options.numberStyles, place, TextRows.this::note));
      }
      records = opener.open(file);
    }

    @Override
    public @Nullable Split next() throws IOException {
      Records.Piece piece = records.next();
      if (piece == null) {
        return null;
      }
      if (survey == null) {
        survey = new TableSurvey(formats, piece, file, opener);
      }
      TableSurvey shared = survey;
      Records.Piece wanted = options.limit == null ? piece : withinLimit(piece);
      return output -> {
        for (Iterator<TextTable> tables = wanted.scan(); tables.hasNext(); ) {
          emit(tables.next(), shared, output);
        }
      };
    }

    private Records.Piece withinLimit(Records.Piece piece) {
      List<TextTable> kept = new ArrayList<>();
      for (Iterator<TextTable> tables = piece.scan(); wantsRows() && tables.hasNext(); ) {
        TextTable table = tables.next();
        table.truncate((int) take(table.rows()));
        kept.add(table);
      }
      return kept::iterator;
    }

    private void emit(TextTable table, TableSurvey shared, Output output) throws IOException {
      FieldTable fields = table.fields();
      Fitted[] columns = new Fitted[schema.size()];
      for (int index = 0; index < columns.length; index++) {
        Column column = schema.column(index);
        columns[index] =
            column.type().kind() == Kind.OBJECT && opener.hasJsonObjects()
                ? parseJson(column, fields, index)
                : Fitted.of(
                    formats.get(index).parse(fields, index, shared, row -> table.line(row)));
      }
      table
          .check(schema, columns)
          .emit(output, table.origin().source(), table::line, table.origin()::record);
    }

    @Override
    public double share() {
      return file.share(0);
    }

    @Override
    public void close() throws IOException {
      try (records) {
        if (survey != null) {
          survey.close();
        }
      }
    }
  }
}
