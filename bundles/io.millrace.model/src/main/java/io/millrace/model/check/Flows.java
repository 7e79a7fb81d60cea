package io.millrace.model.check;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The outputs of the components planned so far, from which those of the next one's links come. */
final class Flows {
  private final Job job;
  private final Map<String, Map<String, Flow>> outputs = new HashMap<>();
  private final Map<String, Set<String>> linked = new HashMap<>();

  Flows(Job job) {
    this.job = job;
    for (JobComponent component : job.components().values()) {
      for (Wire wire : component.wires()) {
        if (wire.type().carriesRows() || wire.type() == Wire.Type.FOR_EACH) {
          linked
              .computeIfAbsent(wire.source().component(), id -> new LinkedHashSet<>())
              .add(wire.source().output());
        }
      }
    }
  }

  void put(String id, Map<String, Flow> ownOutputs) {
    outputs.put(id, ownOutputs);
  }

  /** The names by which other components take a component's rows. */
  Set<String> linkedOutputs(String id) {
    return linked.getOrDefault(id, Set.of());
  }

  Flow mainOf(String id) {
    return outputs.getOrDefault(id, Map.of()).getOrDefault(Output.MAIN, Flow.BROKEN);
  }

  Inputs inputsOf(JobComponent component, Problems problems) {
    Map<String, Flow> lookups = new LinkedHashMap<>();
    for (Wire wire : component.wires(Wire.Type.LOOKUP)) {
      lookups.put(wire.node().text(), flowOf(wire, problems));
    }
    ComponentType type = component.type();
    if (type != null && !type.role().hasInput()) {
      return new Inputs(Flow.of(Schema.EMPTY), lookups);
    }
    List<Wire> from = component.wires(Wire.Type.ROW);
    Flow main = from.isEmpty() ? Flow.BROKEN : flowOf(from.get(0), problems);
    for (int index = 1; index < from.size(); index++) {
      main = united(main, from.get(0), from.get(index), problems);
    }
    return new Inputs(main, lookups);
  }

  /** Returns what a wire carries, and reports an output that its source lacks. */
  Flow flowOf(Wire wire, Problems problems) {
    Link link = wire.source();
    Map<String, Flow> available = outputs.get(link.component());
    if (available == null) {
      return Flow.BROKEN; // Reported where the source is missing, in a cycle or of no known type.
    }
    Flow flow = available.get(link.output());
    if (flow == null) {
      problems.add(wire.node().position(), missingOutput(wire, available.keySet()));
    }
    return flow == null ? Flow.BROKEN : flow;
  }

  private String missingOutput(Wire wire, Set<String> available) {
    String id = wire.source().component();
    String output = wire.source().output();
    if (!output.equals(Output.MAIN) && !available.isEmpty()) {
      return "'" + id + "' has no output '" + output + "'" + Names.hint(output, available);
    }
    String type = requireNonNull(job.components().get(id)).typeName();
    if (available.size() <= 1) {
      return "'" + id + "' passes on no rows, as it is a " + type + "; use 'after' to follow it";
    }
    return "'"
        + id
        + "' has no main output; choose from "
        + String.join(", ", available.stream().map(name -> id + "." + name).toList());
  }

  /** Rows of several links follow one another, so a column is required only if it is in all. */
  private Flow united(Flow earlier, Wire first, Wire wire, Problems problems) {
    Flow next = flowOf(wire, problems);
    Schema own = next.schema();
    Schema others = earlier.schema();
    if (earlier.doubtful() || next.doubtful()) {
      return new Flow(others == null ? own : others, true, null);
    }
    if (others == null || own == null) {
      return others == null ? earlier : next;
    }
    String difference = difference(others, "'" + first.source() + "'", own);
    if (difference != null) {
      problems.add(
          wire.node().position(),
          "the links of 'from' need the same columns, but '" + wire.source() + "' " + difference);
      return earlier;
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : others.columns()) {
      Column twin = own.column(columns.size());
      columns.add(
          new Column(
              column.name(),
              column.type(),
              column.required() && twin.required(),
              column.key() && twin.key(),
              column.pattern(),
              column.source()));
    }
    return Flow.of(new Schema(columns));
  }

  private static @Nullable String difference(Schema expected, String first, Schema found) {
    for (int index = 0; index < Math.min(expected.size(), found.size()); index++) {
      Column wanted = expected.column(index);
      Column own = found.column(index);
      if (!own.name().equals(wanted.name()) || !own.type().equals(wanted.type())) {
        return "has " + spelt(own) + " where " + first + " has " + spelt(wanted);
      }
    }
    if (found.size() > expected.size()) {
      return "has " + spelt(found.column(expected.size())) + ", which " + first + " lacks";
    }
    return found.size() < expected.size() ? "lacks " + spelt(expected.column(found.size())) : null;
  }

  private static String spelt(Column column) {
    return "'" + column.name() + ": " + column.type() + "'";
  }
}
