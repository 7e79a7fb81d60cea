package io.millrace.components.core.sort;

import io.millrace.api.Planner;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One entry of {@code by}, such as {@code unit price desc nulls first}. */
record SortTerm(String column, List<String> options) {
  private static final String ASC = "asc";
  private static final String DESC = "desc";
  private static final String NULLS_FIRST = "nulls first";
  private static final String NULLS_LAST = "nulls last";
  private static final String IGNORE_CASE = "ignore case";
  private static final List<String> OPTIONS =
      List.of(ASC, DESC, NULLS_FIRST, NULLS_LAST, IGNORE_CASE);

  /** Takes options off the end until a column's name is left, so a name may hold spaces. */
  static SortTerm parse(String text, Schema schema) {
    String column = text;
    List<String> options = new ArrayList<>();
    while (schema.indexOf(column) < 0) {
      String option = lastOption(column);
      if (option == null) {
        break;
      }
      options.add(option);
      column = column.substring(0, column.length() - option.length()).stripTrailing();
    }
    return new SortTerm(column, options);
  }

  private static @Nullable String lastOption(String text) {
    for (String option : OPTIONS) {
      int length = option.length() + 1;
      if (text.regionMatches(true, text.length() - length, " " + option, 0, length)) {
        return option;
      }
    }
    return null;
  }

  boolean ignoreCase() {
    return options.contains(IGNORE_CASE);
  }

  void check(Schema schema, Planner planner, Object... path) {
    String unknown = unknownOption(schema);
    if (unknown != null) {
      planner.problem(
          "'" + unknown + "' is not a way to sort" + Names.hint(unknown, OPTIONS), path);
      return;
    }
    int index = planner.column(schema, column, path);
    if (options.containsAll(List.of(ASC, DESC))) {
      planner.problem("give only one of asc and desc", path);
    }
    if (options.containsAll(List.of(NULLS_FIRST, NULLS_LAST))) {
      planner.problem("give only one of nulls first and nulls last", path);
    }
    if (index >= 0 && ignoreCase() && schema.column(index).type().kind() != Kind.STRING) {
      planner.problem(
          "ignore case is for text, and " + column + " is " + schema.column(index).type(), path);
    }
  }

  /** Returns the words that follow a column's name and are no option. */
  private @Nullable String unknownOption(Schema schema) {
    if (schema.indexOf(column) < 0) {
      for (int end = column.lastIndexOf(' '); end > 0; end = column.lastIndexOf(' ', end - 1)) {
        if (schema.indexOf(parse(column.substring(0, end), schema).column()) >= 0) {
          return column.substring(end + 1);
        }
      }
    }
    return null;
  }

  SortKey key(Schema schema, @Nullable Locale locale) {
    return new SortKey(
        schema.indexOf(column),
        options.contains(DESC),
        options.contains(NULLS_FIRST),
        ignoreCase(),
        locale);
  }
}
