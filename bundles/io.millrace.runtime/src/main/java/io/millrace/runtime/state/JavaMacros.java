package io.millrace.runtime.state;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.runtime.job.TalendDates;
import io.millrace.support.text.Template;
import io.millrace.support.text.ValueText;
import java.util.List;

/** Expands a setting that has Java macros, with the code that was generated for them. */
final class JavaMacros implements Template.Resolver {
  private final String key;
  private final Expression[] expressions;
  private final Template.Resolver others;

  JavaMacros(String key, Expression[] expressions, Template.Resolver others) {
    this.key = key;
    this.expressions = expressions;
    this.others = others;
  }

  @Override
  public String resolve(Template.Macro macro) {
    if (macro instanceof Template.File file) {
      Template path = new Template(List.of(new Template.Text(file.path().expand(this))));
      return others.resolve(new Template.File(path));
    }
    for (Expression expression : expressions) {
      if (macro instanceof Template.Java java && java.code().equals(expression.text())) {
        return textOf(expression);
      }
    }
    return others.resolve(macro);
  }

  /** A null is refused: as empty text it would turn a path into its parent's. */
  private String textOf(Expression expression) {
    Object value = expression.valueOf(new Frame(1), Column.of(key, DataType.OBJECT));
    if (value == null) {
      throw new JobException(key + ": " + expression.text() + " is null");
    }
    return ValueText.format(requireNonNull(TalendDates.toColumn(value, Kind.TIMESTAMP)));
  }
}
