package io.millrace.tests.differential;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The same rows as a link of the job and as a table of the query. The table has a further column,
 * {@code ord}, that holds their order.
 *
 * @param rows about how many there are at most
 */
record Relation(String link, String table, List<Field> fields, long rows) {
  List<Field> fields(Predicate<Field.Type> wanted) {
    return fields.stream().filter(field -> wanted.test(field.type())).toList();
  }

  String names() {
    return fields.stream().map(Field::name).collect(Collectors.joining(", "));
  }
}
