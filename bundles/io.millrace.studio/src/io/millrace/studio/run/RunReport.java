package io.millrace.studio.run;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.runtime.report.Figures;
import io.millrace.support.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A run's counters at one moment, as the progress file and the history hold them. */
public final class RunReport {
  static final RunReport NONE = new RunReport(Map.of(), Map.of());

  private final Map<?, ?> fields;

  /** When each link last carried a row, and when it had carried none yet. */
  private final Map<Link, Period> periods;

  private record Period(long from, long to) {}

  /** One component's line of the report. */
  record Counters(String id, Map<?, ?> fields) {
    long number(String name) {
      return fields.get(name) instanceof Number number ? number.longValue() : 0;
    }

    String text(String name) {
      return Objects.toString(fields.get(name), "");
    }

    boolean ran() {
      return Boolean.TRUE.equals(fields.get("ran"));
    }

    Map<?, ?> outputs() {
      return fields.get("outputs") instanceof Map<?, ?> outputs ? outputs : Map.of();
    }
  }

  private RunReport(Map<?, ?> fields, Map<Link, Period> periods) {
    this.fields = fields;
    this.periods = periods;
  }

  static RunReport of(Map<?, ?> fields) {
    return new RunReport(fields, Map.of());
  }

  /** The report that follows this one, from a line of the progress file. */
  RunReport next(String line) {
    RunReport next =
        new RunReport((Map<?, ?>) requireNonNull(Json.parse(line)), new HashMap<>(periods));
    for (Counters component : next.components()) {
      for (Object output : component.outputs().keySet()) {
        Link link = new Link(component.id(), output.toString());
        if (next.rows(link) > rows(link)) {
          next.periods.merge(
              link,
              new Period(millis(), next.millis()),
              (first, last) -> new Period(first.from(), last.to()));
        }
      }
    }
    return next;
  }

  String text(String name) {
    return Objects.toString(fields.get(name), "");
  }

  long millis() {
    return fields.get("millis") instanceof Number millis ? millis.longValue() : 0;
  }

  List<Counters> components() {
    return byId().keySet().stream().map(id -> component(id.toString())).toList();
  }

  long rejected() {
    return components().stream().mapToLong(component -> component.number("NB_LINE_REJECTED")).sum();
  }

  /** The rows that a link has carried and, once there are enough to tell, their rate. */
  public List<String> describe(Link link) {
    if (!component(link.component()).ran()) {
      return List.of();
    }
    long rows = rows(link);
    Period period = periods.get(link);
    if (period == null || period.to() == period.from() || rows < 1000) {
      return List.of(Figures.rows(rows));
    }
    return List.of(
        Figures.rows(rows), Figures.count(rows * 1000 / (period.to() - period.from())) + "/s");
  }

  /** The error that a component ended a failed run with, if it did. */
  public List<String> failures(String id) {
    String error = component(id).text("ERROR_MESSAGE");
    boolean fatal =
        !error.isEmpty() && text("status").equals("failed") && text("error").contains(error);
    return fatal ? List.of("The last run failed here: " + error) : List.of();
  }

  private long rows(Link link) {
    Counters component = component(link.component());
    if (component.outputs().get(link.output()) instanceof Number rows) {
      return rows.longValue();
    }
    return link.output().equals(Output.REJECT) ? component.number("NB_LINE_REJECTED") : 0;
  }

  private Counters component(String id) {
    return new Counters(id, byId().get(id) instanceof Map<?, ?> own ? own : Map.of());
  }

  private Map<?, ?> byId() {
    return fields.get("components") instanceof Map<?, ?> components ? components : Map.of();
  }
}
