package io.millrace.review.lineage;

import io.millrace.api.expression.Expression;
import io.millrace.api.lineage.OutputTracer;
import io.millrace.api.lineage.Use;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a component has said of one output, or of all. */
class Statements implements OutputTracer {
  /** A column is made from some Java, or else from input columns. */
  record Making(Use use, String how, @Nullable Expression java, Collection<String> inputs) {}

  final Map<String, List<Making>> columns = new LinkedHashMap<>();
  final List<Making> rows = new ArrayList<>();
  @Nullable List<String> passed;
  Collection<String> except = List.of();
  @Nullable String recalled;

  @Override
  public void recalls(String name) {
    recalled = name;
  }

  @Override
  public void passes(List<String> variables, Collection<String> leftOut) {
    passed = variables;
    except = leftOut;
  }

  @Override
  public void computes(String column, Expression value) {
    add(column, new Making(Use.TRANSFORMATION, value.text(), value, List.of()));
  }

  @Override
  public void derives(String column, Use use, String how, Collection<String> inputs) {
    add(column, new Making(use, how, null, inputs));
  }

  private void add(String column, Making making) {
    columns.computeIfAbsent(column, name -> new ArrayList<>()).add(making);
  }

  @Override
  public void dependsOn(Use use, Expression expression) {
    rows.add(new Making(use, expression.text(), expression, List.of()));
  }

  @Override
  public void dependsOn(Use use, Collection<String> inputs) {
    rows.add(new Making(use, "", null, inputs));
  }
}
