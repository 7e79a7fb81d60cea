package io.millrace.components.formats.fields;

import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.expression.Expression;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.components.formats.binary.Conversion;
import io.millrace.components.formats.rows.CheckedRows;
import io.millrace.components.formats.rows.Fitted;
import io.millrace.support.delimited.read.Utf8;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.delimited.value.FieldTable;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.delimited.value.ParsedColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What the Extract components share: one column's text is split into further columns. An input row
 * is rejected whole if any of the rows that it gives is bad.
 */
public final class Extraction implements Transform.Operator {
  public static final String COLUMN = "The input column to take apart.";
  public static final String KEEP_COLUMN = "Keep that column in the output.";
  public static final String KEEP_EMPTY =
      "An input row that gives no row goes on with nulls for the fields. Otherwise it is dropped.";

  private final Options options;
  private final Supplier<Splitter> splitters;
  private final Schema output;
  private final int source;
  private final FieldParser[] parsers;

  /** For each output column, its index among the fields, or -1 less its index in the input. */
  private final int[] origins;

  /**
   * What to extract.
   *
   * @param jsonObjects whether the splitter gives an object column's value as JSON
   */
  public record Options(
      String column,
      Schema fields,
      boolean keepColumn,
      boolean keepEmpty,
      String decimalSeparator,
      boolean jsonObjects) {}

  public Extraction(Options options, RunContext context, Supplier<Splitter> splitters) {
    this.options = options;
    this.splitters = splitters;
    output = context.output(Output.MAIN);
    source = context.input().indexOf(options.column);
    NumberStyle style = NumberStyle.choices(options.decimalSeparator, "").get(0);
    parsers =
        options.fields.columns().stream()
            .map(column -> FieldParser.of(column.type(), column.pattern(), style))
            .toArray(FieldParser[]::new);
    origins =
        output.names().stream()
            .mapToInt(
                name ->
                    options.fields.indexOf(name) >= 0
                        ? options.fields.indexOf(name)
                        : -1 - context.input().indexOf(name))
            .toArray();
  }

  /**
   * Declares the output: the input's columns, with a field in place of one of its name, then the
   * other fields.
   */
  public static void plan(Options options, Planner planner) {
    planner.column(planner.input(), options.column, "column");
    TextRows.checkSeparators(options.decimalSeparator, "", planner);
    Map<String, Column> columns = new LinkedHashMap<>();
    for (Column column : planner.input().columns()) {
      if (options.keepColumn || !column.name().equals(options.column)) {
        columns.put(column.name(), column);
      }
    }
    options.fields.columns().forEach(field -> columns.put(field.name(), field.withSource(null)));
    planner.output(Output.MAIN, new Schema(List.copyOf(columns.values())));
  }

  public static void trace(Options options, Tracer tracer) {
    tracer.passes(
        List.of(Expression.ROW), options.keepColumn ? List.of() : List.of(options.column));
    for (Column field : options.fields.columns()) {
      tracer.derives(
          field.name(),
          Use.TRANSFORMATION,
          "the field " + field.sourceName() + " of " + options.column,
          List.of(options.column));
    }
  }

  @Override
  public Transform.Worker worker(Output out) {
    Splitter splitter = splitters.get();
    return (batch, position) -> {
      BytesVector texts = Conversion.asBytes(batch.column(source));
      for (int row = 0; row < batch.size(); ) {
        // A table's line is the row of the input.
        TextTable table = new TextTable(parsers.length, texts.data(), new KeptRecords(""));
        for (; row < batch.size() && !table.isFull(); row++) {
          split(texts, row, splitter, table);
        }
        emit(batch, table, out);
      }
    };
  }

  private void split(BytesVector texts, int row, Splitter splitter, TextTable table) {
    int before = table.rows();
    if (!texts.isNull(row)) {
      int start = texts.starts()[row];
      int end = start + texts.lengths()[row];
      if (texts.type().kind() == Kind.BYTES && Utf8.firstInvalid(texts.data(), start, end) >= 0) {
        table.addRow(row);
        table.fail(new ValueException(ValueException.INVALID, "the bytes are not valid UTF-8"));
      } else {
        splitter.splitOrFail(texts.data(), start, end, row, table);
      }
    }
    if (table.rows() == before && options.keepEmpty) {
      table.addRow(row);
    }
  }

  private void emit(Batch input, TextTable table, Output out) {
    CheckedRows checked = parse(table);
    int[] fieldRows = new int[table.rows()];
    int[] inputRows = new int[table.rows()];
    int count = 0;
    int rejected = -1;
    for (int row = 0; row < table.rows(); row++) {
      int inputRow = (int) table.line(row);
      ValueException fault = checked.fault(row);
      if (fault != null && inputRow != rejected) {
        rejected = inputRow;
        out.reject(input, inputRow, fault.code(), fault.getMessage());
        while (count > 0 && inputRows[count - 1] == inputRow) {
          count--;
        }
      } else if (inputRow != rejected) {
        fieldRows[count] = row;
        inputRows[count++] = inputRow;
      }
    }
    Batch fields = count == table.rows() ? checked.all() : checked.all().select(fieldRows, count);
    Batch kept = input.select(inputRows, count);
    out.emit(
        Batch.lazy(
            output,
            count,
            index ->
                origins[index] >= 0
                    ? fields.column(origins[index])
                    : kept.column(-1 - origins[index])));
  }

  private CheckedRows parse(TextTable table) {
    FieldTable fields = table.fields();
    Fitted[] columns = new Fitted[parsers.length];
    for (int index = 0; index < columns.length; index++) {
      Column column = options.fields.column(index);
      columns[index] =
          options.jsonObjects && column.type().kind() == Kind.OBJECT
              ? TextRows.parseJson(column, fields, index)
              : Fitted.of(ParsedColumn.of(column, parsers[index], fields, index));
    }
    return table.check(options.fields, columns);
  }
}
