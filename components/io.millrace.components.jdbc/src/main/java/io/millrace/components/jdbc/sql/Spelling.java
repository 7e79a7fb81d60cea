package io.millrace.components.jdbc.sql;

import io.millrace.api.JobException;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds what a database calls the table or column that a job names. */
public final class Spelling {
  private Spelling() {}

  /**
   * Returns the index of the name itself, else of the one that differs in letter case only, or -1.
   *
   * @throws JobException if several differ in letter case only
   */
  public static int ignoringCase(String wanted, List<String> names) {
    int exact = names.indexOf(wanted);
    return exact >= 0 ? exact : only(wanted, names, false);
  }

  /**
   * Like {@link #ignoringCase}, but as a last resort also ignores spaces, hyphens and underscores.
   */
  public static int loosely(String wanted, List<String> names) {
    int index = ignoringCase(wanted, names);
    return index >= 0 ? index : only(wanted, names, true);
  }

  /** Returns the column that a job means, or fails with the nearest name. */
  public static TableColumn column(String wanted, List<TableColumn> columns, String owner) {
    return column(wanted, columns, TableColumn.names(columns), owner);
  }

  /** Finds each of several columns, in time that is linear where they are spelt exactly. */
  public static List<TableColumn> columns(
      Collection<String> wanted, List<TableColumn> columns, String owner) {
    List<String> names = TableColumn.names(columns);
    Map<String, TableColumn> exact = new HashMap<>();
    for (TableColumn column : columns) {
      exact.put(column.name(), column);
    }
    List<TableColumn> found = new ArrayList<>();
    for (String name : wanted) {
      TableColumn column = exact.size() == columns.size() ? exact.get(name) : null;
      found.add(column == null ? column(name, columns, names, owner) : column);
    }
    return found;
  }

  private static TableColumn column(
      String wanted, List<TableColumn> columns, List<String> names, String owner) {
    int index = loosely(wanted, names);
    if (index < 0) {
      throw new JobException(owner + " has no column '" + wanted + "'" + Names.hint(wanted, names));
    }
    if (names.lastIndexOf(names.get(index)) != index) {
      throw new JobException(
          owner + " has two columns named '" + wanted + "'; give one another name with AS");
    }
    return columns.get(index);
  }

  private static int only(String wanted, List<String> names, boolean folded) {
    int found = -1;
    for (int index = 0; index < names.size(); index++) {
      String name = names.get(index);
      if (folded ? Names.fold(name).equals(Names.fold(wanted)) : name.equalsIgnoreCase(wanted)) {
        if (found < 0) {
          found = index;
        } else if (!name.equals(names.get(found))) {
          throw new JobException(
              "'%s' could be '%s' or '%s'; spell it exactly as the database does"
                  .formatted(wanted, names.get(found), name));
        }
      }
    }
    return found;
  }
}
