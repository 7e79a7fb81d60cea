package io.millrace.studio.repository;

import static java.util.Objects.requireNonNull;

import io.millrace.model.project.Project;
import io.millrace.studio.RepositoryItem;
import io.millrace.studio.RepositoryItem.Kind;
import io.millrace.studio.Studio;
import io.millrace.studio.StudioExtension;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.TreeViewer;
import org.jspecify.annotations.Nullable;

/** A project's files by kind and folder, and below each connection its tables. */
final class RepositoryTree implements ITreeContentProvider {
  /** The child of a connection whose tables are not known, or are none. */
  record Remark(RepositoryItem connection, String text) {}

  private static final String LOADING = "Loading…";

  private final TreeViewer viewer;
  private final Map<RepositoryItem, RepositoryItem> parents = new HashMap<>();
  private final Map<RepositoryItem, Set<RepositoryItem>> children = new HashMap<>();
  private final Map<RepositoryItem, List<?>> tables = new HashMap<>();
  private @Nullable Project project;

  RepositoryTree(TreeViewer viewer) {
    this.viewer = viewer;
  }

  /** Shows the files whose names hold {@code filter}. */
  void show(@Nullable Project shown, List<Path> files, String filter) {
    project = shown;
    parents.clear();
    children.clear();
    if (shown != null) {
      files.stream()
          .map(file -> RepositoryItem.ofFile(shown, file))
          .filter(
              item ->
                  item.name().toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT)))
          .forEach(item -> add(shown, item));
    }
    viewer.refresh();
  }

  /** Connects, and lists a connection's tables anew. */
  void loadTables(RepositoryItem connection) {
    Project owner = requireNonNull(project);
    Ui.background(
        () -> {
          List<RepositoryItem> found = new ArrayList<>();
          for (StudioExtension extension : Studio.extensions()) {
            extension
                .tables(owner, connection.name())
                .forEach(table -> found.add(connection.withTable(table)));
          }
          return found;
        },
        found ->
            showTables(
                connection, found.isEmpty() ? List.of(new Remark(connection, "No tables")) : found),
        failure -> showTables(connection, List.of(new Remark(connection, Ui.describe(failure)))));
  }

  static boolean isConnection(Object element) {
    return element instanceof RepositoryItem item
        && item.kind() == Kind.CONNECTION
        && !item.folder()
        && item.table() == null;
  }

  @Override
  public Object[] getElements(Object input) {
    Project shown = project;
    return shown == null
        ? new Object[0]
        : Stream.of(Kind.values())
            .map(kind -> RepositoryItem.ofFolder(shown, kind, kind.base(shown)))
            .toArray();
  }

  @Override
  public Object[] getChildren(Object parent) {
    if (!(parent instanceof RepositoryItem item)) {
      return new Object[0];
    } else if (isConnection(item)) {
      return tables.getOrDefault(item, List.of(new Remark(item, LOADING))).toArray();
    }
    return children.getOrDefault(item, Set.of()).stream()
        .sorted(
            Comparator.comparing((RepositoryItem child) -> !child.folder())
                .thenComparing(RepositoryItem::label, String.CASE_INSENSITIVE_ORDER))
        .toArray();
  }

  @Override
  public @Nullable Object getParent(Object element) {
    return element instanceof RepositoryItem item ? parents.get(item) : null;
  }

  @Override
  public boolean hasChildren(Object element) {
    return isConnection(element)
        || (element instanceof RepositoryItem item && children.containsKey(item));
  }

  /** The folders that hold something. Opening them all connects to no database. */
  Object[] folders() {
    return children.keySet().toArray();
  }

  private void add(Project owner, RepositoryItem item) {
    if (!(item.folder() && item.name().isEmpty()) && !parents.containsKey(item)) {
      Path folder = requireNonNull(item.path().getParent());
      // Jobs usually lie in one folder named so, which would only repeat the section's title.
      boolean repeatsTitle =
          item.kind() == Kind.JOB && folder.equals(owner.root().resolve(NewItemWizard.JOBS));
      RepositoryItem parent =
          RepositoryItem.ofFolder(owner, item.kind(), repeatsTitle ? owner.root() : folder);
      parents.put(item, parent);
      children.computeIfAbsent(parent, absent -> new HashSet<>()).add(item);
      add(owner, parent);
    }
  }

  private void showTables(RepositoryItem connection, List<?> found) {
    tables.put(connection, found);
    if (!viewer.getControl().isDisposed()) {
      viewer.refresh(connection);
    }
  }
}
