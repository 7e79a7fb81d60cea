package io.millrace.components.jdbc.dialect;

import java.util.List;

/** Tables that one connection sees, and that it can create without ending its transaction. */
public interface TemporaryTables {
  /** The quoted name of a table that the caller calls by a plain word. */
  String name(String word);

  /** Creates an empty table with the columns of a select list over another table. */
  String create(String name, String selectList, String original);

  /** Empties a table, given the statement that created it. */
  default List<String> clear(String name, String create) {
    return List.of("TRUNCATE TABLE " + name);
  }

  default String drop(String name) {
    return "DROP TABLE " + name;
  }
}
