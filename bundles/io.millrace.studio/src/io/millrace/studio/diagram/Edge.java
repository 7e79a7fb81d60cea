package io.millrace.studio.diagram;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.model.job.Wire;

/** A link between two components. */
public record Edge(Wire.Type kind, Link source, String target) implements Item {
  public boolean isReject() {
    return source.output().equals(Output.REJECT);
  }

  public boolean touches(String id) {
    return target.equals(id) || source.component().equals(id);
  }

  /** What is written on the link; nothing for a plain main flow. */
  public String caption() {
    boolean main = source.output().equals(Output.MAIN);
    return switch (kind) {
      case ROW -> main ? "" : source.output();
      case LOOKUP -> main ? "lookup" : source.output() + " lookup";
      case AFTER -> main ? "on success" : "on component success";
      case ON_ERROR -> main ? "on error" : "on component error";
      case FOR_EACH -> main ? "for each" : "for each " + source.output();
    };
  }
}
