package io.millrace.migrate.talend.job;

import io.millrace.migrate.talend.item.Node;
import org.jspecify.annotations.Nullable;

/** What the families of components tell a job's translation. */
public interface Translators {
  /** Adds the components that stand for a node. */
  void translate(Step step);

  /**
   * Where a value that Talend puts in globalMap comes from.
   *
   * @return its name in Millrace, or "=" and the node's setting that gives it; null if it is lost
   */
  @Nullable String published(Node node, String name);
}
