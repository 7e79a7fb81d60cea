package io.millrace.studio;

import io.millrace.api.ConnectionType;
import io.millrace.api.data.Schema;
import io.millrace.model.project.Project;
import io.millrace.studio.diagram.Edge;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.action.IMenuManager;
import org.jspecify.annotations.Nullable;

/**
 * What another plug-in adds to the studio, through the extension point {@code
 * io.millrace.studio.extensions}. Methods run on the UI thread unless they say otherwise.
 */
public interface StudioExtension {
  /** A component was double-clicked. Returns whether it has been opened. */
  default boolean open(OpenJob job, String component) {
    return false;
  }

  /** A row or lookup link was drawn, and {@link OpenJob#checked} has it. */
  default void linkDrawn(OpenJob job, Edge link) {}

  /** Adds to the canvas's context menu for a component. */
  default void fillComponentMenu(IMenuManager menu, OpenJob job, String component) {}

  /** An item of the Repository was double-clicked. Returns whether it has been opened. */
  default boolean open(Project project, RepositoryItem item) {
    return false;
  }

  /** Adds to the Repository's context menu for an item. */
  default void fillRepositoryMenu(IMenuManager menu, Project project, RepositoryItem item) {}

  /** The user wants a new connection or schema. Returns whether a wizard has dealt with it. */
  default boolean create(Project project, RepositoryItem.Kind kind) {
    return false;
  }

  /** The stored secrets that the project's commands get, by variable. On a worker thread. */
  default Map<String, String> environment(Project project) throws IOException {
    return Map.of();
  }

  /** The tables of a project's connection. On a worker thread. */
  default List<ConnectionType.Table> tables(Project project, String connection)
      throws IOException, InterruptedException {
    return List.of();
  }

  /** The columns of one of the {@link #tables}. On a worker thread. */
  default @Nullable Schema schema(Project project, String connection, ConnectionType.Table table)
      throws IOException, InterruptedException {
    return null;
  }
}
