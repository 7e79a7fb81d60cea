package io.millrace.components.core.convert;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Frame;
import io.millrace.support.delimited.value.NumberStyle;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The converters of some columns of a flow, and the checks of the settings that ask for them. */
final class Conversions {
  private final @Nullable Converter[] converters;

  Conversions(Schema input, Schema wanted, NumberStyle style, @Nullable RoundingMode rounding) {
    converters = new Converter[input.size()];
    for (Column to : wanted.columns()) {
      int index = input.indexOf(to.name());
      converters[index] = new Converter(input.column(index), to, style, rounding);
    }
  }

  static void check(Schema wanted, String decimal, String thousands, Planner planner) {
    for (Column to : wanted.columns()) {
      int index = planner.column(planner.input(), to.name(), "columns", to.name());
      if (index >= 0 && !Converter.converts(planner.input().column(index).type(), to.type())) {
        planner.problem(
            "'"
                + to.name()
                + "' is of type "
                + planner.input().column(index).type()
                + ", which has no one meaning as "
                + to.type()
                + "; compute it in a Map",
            "columns",
            to.name());
      }
    }
    try {
      style(decimal, thousands);
    } catch (IllegalArgumentException e) {
      planner.problem(requireNonNull(e.getMessage()), "decimalSeparator");
    }
  }

  static NumberStyle style(String decimal, String thousands) {
    return NumberStyle.choices(decimal, thousands).get(0);
  }

  /**
   * Returns each converted column by its index. A row with faults fails in the frame, with all of
   * them.
   */
  @Nullable Vector[] apply(Batch rows, Frame frame) {
    @Nullable Vector[] converted = new Vector[converters.length];
    Map<Integer, Frame.Failure> failures = new HashMap<>();
    for (int index = 0; index < converted.length; index++) {
      Converter converter = converters[index];
      if (converter != null) {
        converted[index] =
            converter.convert(
                rows.column(index),
                (row, fault) ->
                    failures.merge(
                        row,
                        new Frame.Failure(fault.code(), fault.getMessage()),
                        Conversions::both));
      }
    }
    failures.forEach(frame::fail);
    return converted;
  }

  private static Frame.Failure both(Frame.Failure first, Frame.Failure second) {
    return new Frame.Failure(first.code(), first.message() + "; " + second.message());
  }
}
