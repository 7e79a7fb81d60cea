package io.millrace.components.core.convert;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.delimited.value.FieldTable;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.delimited.value.ParsedColumn;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Gives one column's values another type, exactly or not at all. Threads may share one. */
final class Converter {
  private final Column from;
  private final Column to;
  private final FieldParser parser;
  private final ValueWriter writer;
  private final @Nullable RoundingMode rounding;

  /** Takes the values that do not fit. */
  interface Faults {
    void add(int row, ValueException fault);
  }

  Converter(Column from, Column to, NumberStyle style, @Nullable RoundingMode rounding) {
    this.from = from;
    this.to = to;
    this.rounding = rounding;
    boolean fromText = from.type().kind() == Kind.STRING;
    boolean toText = to.type().kind() == Kind.STRING;
    parser =
        FieldParser.of(
            to.type(), fromText ? to.pattern() : null, fromText ? style : NumberStyle.PLAIN);
    writer =
        toText
            ? ValueWriter.of(
                from.type(),
                style.decimalSeparator(),
                to.pattern() == null ? from.pattern() : to.pattern())
            : ValueWriter.of(from.type());
  }

  static boolean converts(DataType from, DataType to) {
    return to.accepts(from)
        || from.kind() == Kind.STRING
        || to.kind() == Kind.STRING
        || (from.kind() == Kind.BOOLEAN && to.kind().isNumber())
        || (from.kind().isInteger() && to.kind() == Kind.BOOLEAN);
  }

  /** Returns the converted values, with null for each that has a fault. */
  Vector convert(Vector values, Faults faults) {
    if (from.type().equals(to.type()) && (values.nulls() == null || !to.required())) {
      return values;
    }
    Kind source = from.type().kind();
    Kind target = to.type().kind();
    boolean byText =
        source == Kind.STRING
            || target == Kind.STRING
            || (target == Kind.BOOLEAN && source.isInteger());
    return byText && target != Kind.OBJECT ? parse(values, faults) : fit(values, faults);
  }

  private Vector parse(Vector values, Faults faults) {
    ParsedColumn parsed = ParsedColumn.of(to, parser, asText(values), 0);
    for (int row = 0; parsed.hasFaults() && row < values.size(); row++) {
      ValueException fault = parsed.fault(row);
      if (fault != null) {
        faults.add(row, fault);
      }
    }
    return parsed.vector();
  }

  private FieldTable asText(Vector values) {
    BytesVector text = from.type().kind() == Kind.STRING ? (BytesVector) values : null;
    TextBuffer written = new TextBuffer();
    int[] cells = new int[2 * values.size()];
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        cells[2 * row + 1] = FieldTable.NULL;
      } else if (text != null) {
        cells[2 * row] = text.starts()[row];
        cells[2 * row + 1] = text.lengths()[row];
      } else {
        cells[2 * row] = written.size();
        writer.write(values, row, written);
        cells[2 * row + 1] = written.size() - cells[2 * row];
      }
    }
    return new FieldTable(text != null ? text.data() : written.array(), cells, 1, values.size());
  }

  private Vector fit(Vector values, Faults faults) {
    VectorBuilder result = VectorBuilder.of(to.type(), values.size());
    for (int row = 0; row < values.size(); row++) {
      Object value = values.get(row);
      try {
        if (value == null && to.required()) {
          throw ValueException.required();
        }
        result.add(value == null || to.type().kind() == Kind.OBJECT ? value : adapt(value));
      } catch (ValueException e) {
        result.addNull();
        faults.add(row, e.in(to));
      }
    }
    return result.build();
  }

  private Object adapt(Object value) {
    Kind target = to.type().kind();
    if (value instanceof String text) {
      return parser.parse(text);
    }
    if (value instanceof Boolean yes && target.isNumber()) {
      return yes ? 1 : 0;
    }
    if (rounding == null
        || !(value instanceof Number number)
        || !Double.isFinite(number.doubleValue())) {
      return value;
    }
    if (target.isFloatingPoint()) {
      boolean narrows = target == Kind.FLOAT && Float.isFinite(number.floatValue());
      return narrows ? (Object) number.floatValue() : (Object) number.doubleValue();
    }
    return target.isInteger() || to.type().size() > 0
        ? new BigDecimal(number.toString()).setScale(to.type().scale(), rounding)
        : value;
  }
}
