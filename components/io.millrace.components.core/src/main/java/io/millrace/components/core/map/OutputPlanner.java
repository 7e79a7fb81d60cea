package io.millrace.components.core.map;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the columns of one output. */
final class OutputPlanner {
  private final String name;
  private final MapRows.OutputTable settings;
  private final List<LookupPlan> lookups;
  private final Scope scope;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  private record Entry(Column column, Expression value, @Nullable Reference passed) {}

  OutputPlanner(String name, MapRows.OutputTable settings, List<LookupPlan> lookups, Scope scope) {
    this.name = name;
    this.settings = settings;
    this.lookups = lookups;
    this.scope = scope;
  }

  OutputPlan plan() {
    if (settings.filter() != null) {
      scope.declare(settings.filter(), DataType.BOOLEAN);
    }
    passWholeVariables();
    for (Map.Entry<String, MapRows.OutputColumn> column : settings.columns().entrySet()) {
      entries.put(column.getKey(), entryOf(column.getKey(), column.getValue()));
    }
    List<Column> columns = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    List<@Nullable Reference> passed = new ArrayList<>();
    for (Entry entry : entries.values()) {
      columns.add(entry.column());
      values.add(entry.value());
      passed.add(entry.passed());
    }
    if (settings.takes() == MapRows.Takes.UNMATCHED && !hasInnerJoin()) {
      scope.problem(
          "no row can be unmatched, since no lookup has join: inner", "outputs", name, "takes");
    }
    return new OutputPlan(
        name, settings.takes(), settings.filter(), new Schema(columns), values, passed);
  }

  private boolean hasInnerJoin() {
    for (LookupPlan lookup : lookups) {
      if (lookup.isInner()) {
        return true;
      }
    }
    return false;
  }

  /** The variables whose columns an output takes without naming them. */
  static List<String> passedVariables(MapRows.OutputTable settings) {
    boolean implied =
        settings.allOf().isEmpty()
            && (settings.columns().isEmpty() || !settings.except().isEmpty());
    return implied ? List.of(Expression.ROW) : settings.allOf();
  }

  private void passWholeVariables() {
    List<String> variables = passedVariables(settings);
    Set<String> offered = new LinkedHashSet<>();
    for (int i = 0; i < variables.size(); i++) {
      String variable = variables.get(i);
      Schema schema = scope.variables().get(variable);
      if (schema == null) {
        scope.problem(
            "there is no '"
                + variable
                + "' here"
                + Names.hint(variable, scope.variables().keySet()),
            "outputs",
            name,
            "allOf",
            i);
        continue;
      }
      offered.addAll(schema.names());
      for (String column : schema.names()) {
        if (!settings.except().contains(column)) {
          pass(variable, column, i);
        }
      }
    }
    for (int i = 0; i < settings.except().size(); i++) {
      String column = settings.except().get(i);
      if (!offered.contains(column)) {
        scope.problem(
            "there is no column '" + column + "' to leave out" + Names.hint(column, offered),
            "outputs",
            name,
            "except",
            i);
      }
    }
  }

  private void pass(String variable, String column, int place) {
    Expression value = new Expression(Reference.spell(variable, column));
    Reference reference = new Reference(variable, column, 0, value.text().length());
    Entry earlier = entries.get(column);
    if (earlier == null) {
      scope.use(reference);
      entries.put(column, new Entry(requireNonNull(inherited(reference)), value, reference));
    } else if (!settings.columns().containsKey(column) && !isJoinedOn(reference, earlier.value())) {
      scope.problem(
          String.format(
              "both %s and %s would be named '%s'; say under columns which one is meant",
              earlier.value(), value, column),
          "outputs",
          name,
          "allOf",
          place);
    }
  }

  /**
   * A key that was matched with the column of the same name is passed once, as with SQL's USING.
   */
  private boolean isJoinedOn(Reference column, Expression earlier) {
    LookupPlan lookup = lookupNamed(column.variable());
    Expression key = lookup == null ? null : lookup.settings().keys().get(column.member());
    return key != null && key.text().strip().equals(earlier.text());
  }

  private Entry entryOf(String columnName, MapRows.OutputColumn column) {
    DataType type = scope.declare(column.value(), column.type());
    Reference reference = column.value().asReferenceTo(scope.variables().keySet());
    Column source = reference == null ? null : inherited(reference);
    Column base = source == null ? Column.of(columnName, type) : source;
    boolean optional = Boolean.FALSE.equals(column.required());
    boolean key = requireNonNullElse(column.key(), base.key() && !optional);
    if (key && optional) {
      scope.problem("a key is always required", "outputs", name, "columns", columnName, "required");
    }
    String pattern = column.pattern();
    if (pattern != null) {
      checkPattern(pattern, type, "outputs", name, "columns", columnName, "pattern");
    } else if (type.kind() == base.type().kind()) {
      pattern = base.pattern();
    }
    Column result =
        new Column(
            columnName,
            type,
            requireNonNullElse(column.required(), base.required()),
            key,
            pattern,
            null);
    boolean unchanged =
        source != null && type.equals(source.type()) && (source.required() || !result.required());
    return new Entry(result, column.value(), unchanged ? reference : null);
  }

  private void checkPattern(String pattern, DataType type, Object... path) {
    if (!type.kind().isTemporal()) {
      scope.problem("a pattern is for dates and times, and this column is of type " + type, path);
      return;
    }
    try {
      ValueText.pattern(pattern);
    } catch (IllegalArgumentException e) {
      scope.problem(requireNonNullElse(e.getMessage(), "this is not a date pattern"), path);
    }
  }

  /** The column as this output gets it: a lookup's is no key, and is null where nothing matched. */
  private @Nullable Column inherited(Reference reference) {
    LookupPlan lookup = lookupNamed(reference.variable());
    Schema schema =
        lookup != null
            ? lookup.schema()
            : requireNonNull(scope.variables().get(reference.variable()));
    int index = schema.indexOf(reference.member());
    if (index < 0) {
      return null;
    }
    Column column = schema.column(index).withSource(null);
    if (lookup == null) {
      return column;
    }
    boolean alwaysMatched =
        lookup.isInner()
            && (settings.takes() == MapRows.Takes.JOINED || settings.takes() == MapRows.Takes.REST);
    return alwaysMatched && column.required()
        ? column.asOptional().asRequired()
        : column.asOptional();
  }

  private @Nullable LookupPlan lookupNamed(String variable) {
    for (LookupPlan lookup : lookups) {
      if (lookup.name().equals(variable) && !variable.equals(Expression.ROW)) {
        return lookup;
      }
    }
    return null;
  }
}
