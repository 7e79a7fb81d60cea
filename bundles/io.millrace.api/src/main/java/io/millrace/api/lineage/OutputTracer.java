package io.millrace.api.lineage;

import io.millrace.api.expression.Expression;
import java.util.Collection;
import java.util.List;

/**
 * Takes down how the rows of an output are made. A column of which nothing is said is a copy of the
 * input's column of its name. Several statements about one column add up.
 */
public interface OutputTracer {
  /** Names the variables whose columns are copied, in place of {@code row}. The first one wins. */
  void passes(List<String> variables, Collection<String> except);

  /** Says that the rows are those that were kept under a name, column by position. */
  void recalls(String name);

  void computes(String column, Expression value);

  /**
   * Says that a column is made from some of the input's.
   *
   * @param how a few words for the user, such as {@code sum(amount)}; empty for a copy
   */
  void derives(String column, Use use, String how, Collection<String> inputs);

  /** Says that what an expression reads decides which rows there are, or their order. */
  void dependsOn(Use use, Expression expression);

  /** The same, for columns of the input. */
  void dependsOn(Use use, Collection<String> inputs);
}
