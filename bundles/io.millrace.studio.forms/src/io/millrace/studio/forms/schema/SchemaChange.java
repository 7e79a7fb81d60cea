package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNull;

import io.millrace.api.expression.Script;
import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.References;
import io.millrace.studio.forms.data.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A schema's new columns, with what is needed to carry the settings that name columns along.
 *
 * @param before the old columns' names, in order
 * @param after the columns as a job file spells them
 * @param renames the new name of each column that has one
 */
public record SchemaChange(
    List<String> before, Map<String, @Nullable Object> after, Map<String, String> renames) {

  /** Returns a component's keys with its inline rows and column names fitted to its new schema. */
  public @Nullable Object fit(@Nullable Object component, Scope scope) {
    ComponentType type = requireNonNull(scope.type());
    Set<String> dropped = new HashSet<>(before);
    dropped.removeAll(renames.keySet());
    dropped.removeAll(after.keySet());
    Object fitted =
        type.role().hasInput() ? component : ColumnNames.follow(component, scope, renames, dropped);
    fitted = References.inExpressions(fitted, type.settings(), scope.namesOf(Script.OUT), renames);
    Map<String, @Nullable Object> keys = new LinkedHashMap<>(Plain.map(fitted));
    for (SettingInfo setting : type.settings().settings()) {
      Object value = keys.get(setting.key());
      if (value != null && setting.editor() == Editor.ROWS) {
        keys.put(setting.key(), realigned(value));
      } else if (value instanceof Map<?, ?>
          && setting.shape().equals(new Shape.MapOf(new Shape.Code()))) {
        keys.put(setting.key(), Plain.rekeyed(value, name -> renames.getOrDefault(name, name)));
      }
    }
    return keys;
  }

  /** Only the renames, as a step of its own, so that a moved column takes its comments along. */
  Map<String, @Nullable Object> renamed(@Nullable Object columns) {
    return Plain.rekeyed(columns, name -> renames.getOrDefault(name, name));
  }

  /** Each cell stays under its column. If no column is left, the cells stay in their places. */
  private Object realigned(Object rows) {
    List<String> current = before.stream().map(name -> renames.getOrDefault(name, name)).toList();
    Map<String, Integer> origins = new HashMap<>();
    for (int index = 0; index < current.size(); index++) {
      if (renames.containsKey(before.get(index)) || !renames.containsValue(before.get(index))) {
        origins.put(current.get(index), index);
      }
    }
    if (current.equals(List.copyOf(after.keySet()))
        || Collections.disjoint(current, after.keySet())) {
      return rows;
    }
    List<Object> realigned = new ArrayList<>();
    for (Object row : Plain.items(rows)) {
      List<@Nullable Object> cells = Plain.items(row);
      List<@Nullable Object> moved = new ArrayList<>();
      for (String name : after.keySet()) {
        int origin = origins.getOrDefault(name, Integer.MAX_VALUE);
        moved.add(origin < cells.size() ? cells.get(origin) : null);
      }
      moved.addAll(cells.subList(Math.min(before.size(), cells.size()), cells.size()));
      realigned.add(moved);
    }
    return realigned;
  }
}
