package io.millrace.model.job;

import io.millrace.api.Link;
import io.millrace.model.yaml.Scalar;

/**
 * A link or trigger, as the component at its end states it.
 *
 * @param node the text that names the source
 */
public record Wire(Type type, Link source, Scalar node) {
  /** What {@code after} and {@code onError} put behind an ID to mean it alone, not its subjob. */
  public static final String COMPONENT = "component";

  /** Whether it is a trigger of that sort. */
  public boolean isOnComponent() {
    return (type == Type.AFTER || type == Type.ON_ERROR) && source.output().equals(COMPONENT);
  }

  /** The kinds of wire, each with its key in a job file. */
  public enum Type {
    ROW("from"),
    LOOKUP("lookups"),
    AFTER("after"),
    ON_ERROR("onError"),
    FOR_EACH("forEach");

    private final String key;

    Type(String key) {
      this.key = key;
    }

    /** For a lookup, the usual key; a component type may have another. */
    public String key() {
      return key;
    }

    /** Whether it joins components into a subjob, rather than starting one subjob by another. */
    public boolean carriesRows() {
      return this == ROW || this == LOOKUP;
    }
  }
}
