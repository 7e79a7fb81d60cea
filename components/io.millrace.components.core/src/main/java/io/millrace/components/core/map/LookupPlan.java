package io.millrace.components.core.map;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Link;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.components.core.keys.Keys;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One lookup, checked.
 *
 * @param name the variable that expressions know it by
 */
record LookupPlan(
    String link, String name, Schema schema, List<LookupPlan.Key> keys, MapRows.Lookup settings) {
  private static final Set<String> TAKEN_NAMES = Set.of("context", "globals", Variables.NAME);

  /**
   * A lookup column and the value that it must equal.
   *
   * @param target what the value is computed as
   * @param type what both are hashed as
   */
  record Key(int column, Expression value, Column target, DataType type) {}

  static String nameOf(String link, MapRows.Lookup settings) {
    return requireNonNullElse(settings.as(), Link.parse(link).component());
  }

  static LookupPlan of(String link, MapRows.Lookup settings, Scope scope) {
    Schema schema = scope.lookup(link);
    List<Key> keys = new ArrayList<>();
    for (Map.Entry<String, Expression> key : settings.keys().entrySet()) {
      String name = key.getKey();
      int index = schema.indexOf(name);
      Object[] path = {"lookups", link, "keys", name};
      if (index < 0) {
        scope.problem(
            link + " has no column '" + name + "'" + Names.hint(name, schema.names()), path);
        scope.declare(key.getValue(), DataType.OBJECT);
      } else {
        keys.add(key(index, schema.column(index), key.getValue(), scope, path));
      }
    }
    String name = nameOf(link, settings);
    if (TAKEN_NAMES.contains(name) || scope.variables().containsKey(name)) {
      scope.problem(
          "the name '" + name + "' is taken; give this lookup another with 'as'",
          "lookups",
          link,
          "as");
    } else {
      scope.variables().put(name, schema.asOptional());
    }
    if (settings.filter() != null) {
      scope.declare(settings.filter(), DataType.BOOLEAN);
    }
    if (settings.filterAfterMatch() && !choosesOne(settings.match())) {
      scope.problem(
          "filterAfterMatch needs match: first or last", "lookups", link, "filterAfterMatch");
    }
    return new LookupPlan(link, name, schema, keys, settings);
  }

  /**
   * Integers of any width, and text of any length, hash alike as they are. Any other value is
   * fitted to the lookup column's type, and one that does not fit exactly can equal nothing in it.
   */
  private static Key key(int index, Column column, Expression value, Scope scope, Object[] path) {
    DataType own = column.type();
    Column plain = value.asColumnOf(scope.variables());
    DataType given = plain == null ? own : plain.type();
    if (!Keys.supports(own)) {
      scope.problem("a document cannot be a key; extract one of its fields first", path);
    } else if (!own.accepts(given)) {
      scope.problem(
          String.format(
              "'%s' is of type %s and %s of type %s, so they are never equal; convert one of them",
              column.name(), own, value.text().strip(), given),
          path);
      given = own;
    }
    boolean integers = own.kind().isInteger() && given.kind().isInteger();
    boolean texts = own.kind() == Kind.STRING && given.kind() == Kind.STRING;
    DataType target = integers || texts ? given : own;
    scope.declare(value, plain != null && !own.accepts(plain.type()) ? plain.type() : target);
    DataType hashed = integers && given.kind() == Kind.LONG ? given : own;
    return new Key(index, value, Column.of("key " + column.name(), target), hashed);
  }

  private static boolean choosesOne(MapRows.Match match) {
    return match == MapRows.Match.FIRST || match == MapRows.Match.LAST;
  }

  List<DataType> keyTypes() {
    List<DataType> types = new ArrayList<>();
    for (Key key : keys) {
      types.add(key.type());
    }
    return types;
  }

  /** Which of the rows with equal keys need be looked at; a filter may need them all. */
  MapRows.Match candidates() {
    return settings.filter() == null || settings.filterAfterMatch()
        ? settings.match()
        : MapRows.Match.ALL;
  }

  boolean isInner() {
    return settings.join() == MapRows.Join.INNER;
  }
}
