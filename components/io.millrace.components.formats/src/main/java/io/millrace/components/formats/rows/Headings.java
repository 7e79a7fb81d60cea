package io.millrace.components.formats.rows;

import io.millrace.api.data.Column;
import io.millrace.support.text.Names;
import java.util.List;

/** Finds columns among the names that a file has. */
public final class Headings {
  private Headings() {}

  /** The index of the name itself, else of the only one that differs in case or spacing, or -1. */
  public static int find(Column column, List<String> names) {
    int exact = names.indexOf(column.sourceName());
    if (exact >= 0) {
      return exact;
    }
    List<String> folded = names.stream().map(Names::fold).toList();
    String wanted = Names.fold(column.sourceName());
    return folded.indexOf(wanted) == folded.lastIndexOf(wanted) ? folded.indexOf(wanted) : -1;
  }
}
