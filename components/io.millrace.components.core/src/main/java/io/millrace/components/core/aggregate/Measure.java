package io.millrace.components.core.aggregate;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.components.core.keys.Keys;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate, checked against the input: what it accumulates, and how that becomes its result.
 *
 * @param column the input column, or {@link Count#ROWS}
 */
record Measure(
    Measure.Function function,
    int column,
    DataType inputType,
    AggregateRow.Aggregate settings,
    Column output) {
  private static final int SUM_PRECISION = 38;

  /** Enough further digits for ten billion of the largest values. */
  private static final int SUM_HEADROOM = 10;

  enum Function {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    MIN,
    MAX,
    AVG,
    STDDEV,
    FIRST,
    LAST,
    LIST,
    LIST_DISTINCT
  }

  /**
   * Reads an aggregate such as {@code sum(amount)}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static Measure of(String name, AggregateRow.Aggregate settings, Schema input) {
    String call = settings.value().strip();
    int open = call.indexOf('(');
    if (open < 0 || !call.endsWith(")")) {
      throw new IllegalArgumentException(
          "'" + call + "' is not an aggregate; write a function and a column, such as sum(amount)");
    }
    Function function = functionNamed(call.substring(0, open).strip());

    String argument = argumentOf(call);
    boolean countsRows = function == Function.COUNT && (argument.isEmpty() || argument.equals("*"));
    int index = countsRows ? Count.ROWS : indexOf(argument, function, input);
    Column source = countsRows ? Column.of(name, DataType.LONG) : input.column(index);
    DataType own = resultType(function, source);
    DataType type = requireNonNullElse(settings.type(), own);
    if (!type.accepts(own)) {
      throw new IllegalArgumentException(call + " gives " + own + ", which cannot become " + type);
    }
    boolean counts = function == Function.COUNT || function == Function.COUNT_DISTINCT;
    String pattern = type.kind() == source.type().kind() ? source.pattern() : null;
    return new Measure(
        function,
        index,
        source.type(),
        settings,
        new Column(name, type, counts, false, pattern, null));
  }

  /** The column that an aggregate reads, unless it counts rows. */
  static List<String> columnsOf(AggregateRow.Aggregate settings) {
    String argument = argumentOf(settings.value().strip());
    return argument.isEmpty() || argument.equals("*") ? List.of() : List.of(argument);
  }

  private static String argumentOf(String call) {
    return call.substring(call.indexOf('(') + 1, call.length() - 1).strip();
  }

  /** The same function of another column, which has the same type. */
  Measure over(Schema other, String name) {
    int index = other.indexOf(name);
    return new Measure(function, index, other.column(index).type(), settings, output);
  }

  private static Function functionNamed(String name) {
    List<String> names = new ArrayList<>();
    for (Function function : Function.values()) {
      if (Names.fold(function.name()).equals(Names.fold(name))) {
        return function;
      }
      names.add(Names.of(function));
    }
    throw new IllegalArgumentException(
        "there is no aggregate '" + name + "'" + Names.hint(name, names));
  }

  private static int indexOf(String argument, Function function, Schema input) {
    int index = input.indexOf(argument);
    if (index >= 0) {
      return index;
    }
    if (argument.isEmpty()) {
      throw new IllegalArgumentException(
          Names.of(function) + " needs a column between its brackets");
    }
    if (function == Function.COUNT && argument.toLowerCase(Locale.ROOT).startsWith("distinct ")) {
      throw new IllegalArgumentException(
          "write countDistinct(" + argument.substring("distinct ".length()).strip() + ")");
    }
    if (argument.matches(".*[-+*/(].*") && Names.nearest(argument, input.names()) == null) {
      throw new IllegalArgumentException(
          "an aggregate takes one column; compute '" + argument + "' in a Map first");
    }
    throw new IllegalArgumentException(
        "there is no column '" + argument + "'" + Names.hint(argument, input.names()));
  }

  private static DataType resultType(Function function, Column source) {
    DataType type = source.type();
    Kind kind = type.kind();
    boolean applies =
        switch (function) {
          case SUM, AVG, STDDEV -> kind.isNumber();
          case MIN, MAX -> kind != Kind.DOCUMENT && kind != Kind.OBJECT;
          case COUNT_DISTINCT -> Keys.supports(type);
          case COUNT, FIRST, LAST, LIST, LIST_DISTINCT -> true;
        };
    if (!applies) {
      throw new IllegalArgumentException(
          Names.of(function)
              + " does not apply to '"
              + source.name()
              + "', which is of type "
              + type);
    }
    return switch (function) {
      case COUNT, COUNT_DISTINCT -> DataType.LONG;
      case SUM -> sumType(type);
      case AVG -> kind == Kind.DECIMAL ? DataType.DECIMAL : DataType.DOUBLE;
      case STDDEV -> DataType.DOUBLE;
      case MIN, MAX, FIRST, LAST -> type;
      case LIST, LIST_DISTINCT -> DataType.STRING;
    };
  }

  private static DataType sumType(DataType type) {
    if (type.kind() != Kind.DECIMAL) {
      return type.kind().isInteger() ? DataType.LONG : DataType.DOUBLE;
    }
    int precision = Math.max(SUM_PRECISION, type.size() + SUM_HEADROOM);
    return type.size() == 0
        ? type
        : DataType.decimal(Math.min(precision, DataType.MAX_PRECISION), type.scale());
  }

  /** Returns the accumulators of a new table, which {@link #result} finds side by side. */
  List<Accumulator> newAccumulators() {
    boolean nulls = settings.includeNulls();
    return switch (function) {
      case COUNT -> List.of(new Count(column));
      case COUNT_DISTINCT -> List.of(new Count(Count.NOTHING));
      case SUM, AVG -> List.of(Total.of(column, inputType, false));
      case STDDEV -> List.of(Total.of(column, inputType, false), Total.of(column, inputType, true));
      case MIN, MAX -> List.of(new Choice(function, column, inputType, false));
      case FIRST, LAST -> List.of(new Choice(function, column, inputType, nulls));
      case LIST, LIST_DISTINCT -> List.of(new Listing(column, settings.separator(), nulls));
    };
  }

  /** Whether the result is the count or sum itself that the first accumulator keeps. */
  boolean isPlainTotal() {
    return function == Function.COUNT
        || function == Function.COUNT_DISTINCT
        || function == Function.SUM;
  }

  /**
   * Returns a group's result.
   *
   * @throws ValueException if it is too large for any value of its type
   */
  @Nullable Object result(Accumulator[] accumulators, int first, int group) {
    Accumulator own = accumulators[first];
    return switch (function) {
      case COUNT, COUNT_DISTINCT -> ((Count) own).result(group);
      case MIN, MAX, FIRST, LAST -> ((Choice) own).result(group);
      case LIST, LIST_DISTINCT -> ((Listing) own).result(group, function == Function.LIST_DISTINCT);
      case SUM -> Statistics.sum((Total) own, group, output.type());
      case AVG -> Statistics.average((Total) own, group, output.type());
      case STDDEV ->
          Statistics.deviation((Total) own, (Total) accumulators[first + 1], group, output.type());
    };
  }
}
