package io.millrace.jobtests;

import io.millrace.api.Action;
import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.Source;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.model.Position;
import io.millrace.model.Problems;
import io.millrace.model.plan.Step;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.runtime.state.Tally;
import io.millrace.support.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A test that has been checked against its job: what is replaced, and by what. */
final class Staging {
  private final Cast cast;
  private final Problems problems;
  private final Map<String, StandIn.Part> parts = new HashMap<>();
  private final Map<String, Path> files = new HashMap<>();
  private final Set<String> real = new HashSet<>();

  /**
   * Checks a test.
   *
   * @param recording whether the expected rows are about to be replaced, and so may be wrong
   */
  Staging(JobTest test, Cast cast, boolean recording, Problems problems) {
    this.cast = cast;
    this.problems = problems;
    test.given().forEach(this::give);
    for (Scalar name : test.real()) {
      cast.find(name.text(), name.position(), problems);
      real.add(name.text());
      if (parts.containsKey(name.text())) {
        problems.add(name.position(), "'" + name.text() + "' is under 'given' too; choose one");
      }
    }
    test.expected().forEach(expected -> check(expected, recording));
  }

  /** What stands in for a component, if the test says. */
  StandIn.@Nullable Part part(String component) {
    return parts.get(component);
  }

  /** What a source reads instead of its path, if the test says. */
  @Nullable Path file(String component) {
    return files.get(component);
  }

  boolean isReal(String component) {
    return real.contains(component);
  }

  /** The libraries of the components that may do their own work. */
  List<String> libraries() {
    List<String> libraries = new ArrayList<>();
    cast.visit(
        Stream.concat(real.stream(), parts.keySet().stream()).toList(),
        (name, step) -> {
          boolean reads = Cast.is(Source.class, step) || Cast.is(Transform.class, step);
          if (isReal(name) || (reads && !parts.containsKey(name))) {
            libraries.addAll(step.libraries());
          }
        });
    return libraries;
  }

  private void give(JobTest.Given given) {
    String name = given.component().text();
    Step step = cast.find(name, given.component().position(), problems);
    if (step != null && given.file() != null) {
      giveFile(name, step, given.file());
    } else if (step != null) {
      parts.put(name, new StandIn.Part(rows(given, step), values(given, step), given.fails()));
    }
  }

  private void giveFile(String name, Step step, Scalar file) {
    if (!Cast.is(Source.class, step) || !hasPath(step)) {
      problems.add(
          file.position(),
          "'" + name + "' reads no path; for a CSV file, write rows: " + file.text());
    }
    files.put(name, file.position().file().resolveSibling(file.text()).normalize());
  }

  private static boolean hasPath(Step step) {
    return Stream.of(step.settings().type().getRecordComponents())
        .anyMatch(
            field -> field.getName().equals(Replacement.PATH) && field.getType() == String.class);
  }

  private @Nullable Batch rows(JobTest.Given given, Step step) {
    Table table = given.table();
    if (!Cast.is(Source.class, step) && !Cast.is(Transform.class, step)) {
      if (table.rows() != null) {
        problems.add(
            table.position(),
            "'" + step.id() + "' gives no rows; state those that it must take under 'expect'");
      }
      return null;
    }
    Schema declared = step.outputs().get(Output.MAIN);
    Schema schema = declared == null ? given.schema() : declared;
    if (schema == null) {
      if (given.fails() == null) {
        problems.add(
            table.position(),
            "the job does not state the columns of '" + step.id() + "'; add 'schema' here");
      }
      return null;
    }
    if (declared != null && given.schema() != null) {
      problems.add(
          table.position(),
          "the job states the columns of '" + step.id() + "'; remove 'schema' here");
    }
    return batch(table, schema);
  }

  private @Nullable Batch batch(Table table, Schema schema) {
    int before = problems.count();
    Schema stated = table.columnsOf(schema, problems);
    for (Column column : schema.columns()) {
      if (column.required() && stated.indexOf(column.name()) < 0 && problems.count() == before) {
        problems.add(
            table.position(), "'columns' must have " + column.name() + ", which is required");
      }
    }
    List<@Nullable Object[]> rows =
        problems.count() == before ? table.read(stated, problems) : List.of();
    if (problems.count() > before) {
      return null;
    }
    BatchBuilder batch = new BatchBuilder(schema);
    for (@Nullable Object[] row : rows) {
      @Nullable Object[] whole = new Object[schema.size()];
      for (int index = 0; index < row.length; index++) {
        whole[schema.indexOf(stated.column(index).name())] = row[index];
      }
      batch.addRow(whole);
    }
    return batch.build();
  }

  private Map<String, Object> values(JobTest.Given given, Step step) {
    Map<String, DataType> types = new TreeMap<>(step.values());
    step.counters().forEach(counter -> types.put(counter, DataType.LONG));
    if (Cast.is(Action.class, step)) {
      types.put(Tally.ROWS, DataType.LONG);
    }
    Map<String, Object> values = new HashMap<>();
    for (Pair pair : given.values()) {
      Object value = value(pair, types, step);
      if (value != null) {
        values.put(pair.name(), value);
      }
    }
    return values;
  }

  private @Nullable Object value(Pair pair, Map<String, DataType> types, Step step) {
    DataType type = types.get(pair.name());
    if (type == null) {
      problems.add(
          pair.key().position(),
          "'"
              + step.id()
              + "' has no '"
              + pair.name()
              + "'"
              + Names.hint(pair.name(), types.keySet()));
      return null;
    }
    return Table.parse(Column.of(pair.name(), type), pair.value(), problems);
  }

  private void check(JobTest.Expected expected, boolean recording) {
    Position position = expected.link().position();
    Link link = Link.parse(expected.link().text());
    Step step = cast.find(link.component(), position, problems);
    if (step == null) {
      return;
    }
    Map<String, DataType> counters =
        new TreeMap<>(Map.of(Tally.ROWS, DataType.LONG, Tally.REJECTED, DataType.LONG));
    step.counters().forEach(counter -> counters.put(counter, DataType.LONG));
    expected.counters().forEach(counter -> value(counter, counters, step));
    if (!expected.concernsRows()) {
      return;
    }
    if (!cast.takesRows(link) && !step.outputs().containsKey(link.output())) {
      problems.add(
          position,
          "'"
              + step.id()
              + "' has no output '"
              + link.output()
              + "'"
              + Names.hint(link.output(), step.outputs().keySet()));
    } else if (expected.table().rows() == null && !recording) {
      problems.add(position, "state its 'rows' or 'counters', or let --record write the rows");
    } else {
      checkRows(expected.table(), cast.schemaOf(link), recording);
    }
  }

  private void checkRows(Table table, @Nullable Schema schema, boolean recording) {
    if (schema != null) {
      int before = problems.count();
      Schema stated = table.columnsOf(schema, problems);
      if (!recording && problems.count() == before) {
        table.read(stated.asOptional(), problems);
      }
    }
  }
}
