package io.millrace.studio.diagram;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Output;
import io.millrace.model.Problem;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.Role;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns checked jobs into diagrams, one version of a job after another. */
public final class DiagramReader {
  private Diagram stated = Diagram.EMPTY;
  private Diagram drawn = Diagram.EMPTY;

  /** While the YAML cannot be read to its end, this is the last diagram that could. */
  public Diagram read(CheckedJob checked) {
    Job job = checked.job();
    if (!job.file().complete()) {
      Problem first = job.file().problems().get(0);
      Diagram last = drawn.nodes().isEmpty() ? AutoLayout.complete(asStated(checked)) : drawn;
      return last.asUnreadable("line " + first.position().line() + ": " + first.message());
    }
    Diagram now = asStated(checked);
    boolean sameShape =
        now.nodes().keySet().equals(stated.nodes().keySet())
            && now.edges().equals(stated.edges())
            && now.spots().equals(stated.spots());
    drawn = sameShape ? now.withSpots(drawn.spots()) : AutoLayout.complete(now);
    stated = now;
    return drawn;
  }

  private static Diagram asStated(CheckedJob checked) {
    Job job = checked.job();
    Map<String, Node> nodes = new LinkedHashMap<>();
    Set<Edge> edges = new LinkedHashSet<>();
    Map<String, Spot> spots = new HashMap<>();
    for (JobComponent component : job.components().values()) {
      nodes.put(component.id(), node(component, checked));
      for (Wire wire : component.wires()) {
        if (job.components().containsKey(wire.source().component())) {
          edges.add(new Edge(wire.type(), wire.source(), component.id()));
        }
      }
      Job.Point point = job.layout().get(component.id());
      if (point != null) {
        spots.put(component.id(), new Spot(point.x(), point.y()));
      }
    }
    return new Diagram(nodes, List.copyOf(edges), spots, notes(job), null);
  }

  private static Node node(JobComponent component, CheckedJob checked) {
    return new Node(
        component.id(),
        requireNonNullElse(component.label(), component.id()),
        component.typeName(),
        component.type(),
        component.active(),
        !checked.leftOut().contains(component.id()),
        outputs(component.type(), checked.steps().get(component.id())),
        component.when() == null ? null : component.when().text());
  }

  /** A component that is not set up yet declares no output, but can be linked all the same. */
  private static List<String> outputs(@Nullable ComponentType type, @Nullable Step step) {
    List<String> outputs = new ArrayList<>(step == null ? List.of() : step.outputs().keySet());
    outputs.remove(Output.REJECT);
    Role role = type == null ? Role.TRANSFORM : type.role();
    if (outputs.isEmpty() && (role == Role.SOURCE || role == Role.TRANSFORM)) {
      outputs.add(Output.MAIN);
    }
    if (role.hasRows()) {
      outputs.add(Output.REJECT);
    }
    return outputs;
  }

  private static List<Note> notes(Job job) {
    List<Note> notes = new ArrayList<>();
    for (Job.Note note : job.notes()) {
      Job.Point at =
          requireNonNullElse(note.at(), new Job.Point(24 + notes.size() * (Note.WIDTH + 16), 16));
      Job.Point size = requireNonNullElse(note.size(), new Job.Point(Note.WIDTH, Note.HEIGHT));
      notes.add(new Note(note.text(), new Spot(at.x(), at.y()), size.x(), size.y()));
    }
    return notes;
  }
}
