package io.millrace.studio.forms.map;

import io.millrace.api.expression.Reference;
import io.millrace.studio.forms.grid.Sheet;
import java.util.List;

/** One table of the Map editor: a row for each column, perhaps with an expression. */
interface MapSheet extends Sheet {
  /** The column of the expressions, in a table that has them. */
  int EXPRESSION = 0;

  /** The names of the rows. */
  List<String> names();

  /** A row's expression; empty if it has none. */
  String expression(int row);

  /** Takes dragged columns: into the expression of {@code row}, or as new rows if that is -1. */
  void drop(int row, List<Reference> columns);

  /** An expression with a dropped column in it: in place of a plain one, or else at its end. */
  static String withDropped(String expression, Reference column) {
    String dropped = Reference.spell(column.variable(), column.member());
    List<Reference> read = Reference.findAll(expression);
    boolean plain =
        read.size() == 1 && read.get(0).end() - read.get(0).start() == expression.strip().length();
    if (plain || expression.isBlank()) {
      return dropped;
    }
    boolean open = expression.strip().matches("(?s).*[-+*/%(,?:=<>&|!]");
    return expression.stripTrailing() + (open ? " " : " + ") + dropped;
  }
}
