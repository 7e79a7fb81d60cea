package io.millrace.studio.canvas;

import static java.util.Objects.requireNonNull;

import io.millrace.api.ConnectionType;
import io.millrace.api.FileFormat;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.Role;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.project.Project;
import io.millrace.studio.Installation;
import io.millrace.studio.MillraceCommand;
import io.millrace.studio.OpenJob;
import io.millrace.studio.RepositoryItem;
import io.millrace.studio.Studio;
import io.millrace.studio.StudioExtension;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.ui.Ui;
import io.millrace.support.text.Json;
import io.millrace.support.text.Template;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.swt.SWT;
import org.jspecify.annotations.Nullable;

/**
 * Offers the components that can use a dropped table, file, connection, schema or job, and sets the
 * chosen one up for it. Which those are follows from their settings, not from their names.
 */
final class Suggestions {
  private static final String SCHEMA = "schema";

  private final JobCanvas canvas;
  private final OpenJob job;

  Suggestions(JobCanvas canvas, OpenJob job) {
    this.canvas = canvas;
    this.job = job;
  }

  void offer(RepositoryItem item, Spot spot) {
    ConnectionType.Table table = item.table();
    if (table != null) {
      choose(
          spot,
          type -> type.role().hasRows() && takesConnection(type) && key(type, Editor.TABLE) != null,
          type -> addTable(type, item.name(), table, spot));
    } else if (item.kind() == RepositoryItem.Kind.CONNECTION) {
      offerName(item, "connection", item.name(), Suggestions::takesConnection, spot);
    } else if (item.kind() == RepositoryItem.Kind.SCHEMA) {
      offerName(item, SCHEMA, item.name(), type -> type.settings().setting(SCHEMA) != null, spot);
    } else if (item.kind() == RepositoryItem.Kind.JOB) {
      offerName(item, "job", item.name(), type -> type.settings().setting("job") != null, spot);
    } else {
      offerFile(item.path(), spot);
    }
  }

  void offerFile(Path file, Spot spot) {
    List<ComponentType> readers =
        Installation.catalogue().all().stream()
            .filter(
                type -> type.component() instanceof FileFormat format && format.recognizes(file))
            .toList();
    Set<String> writers =
        readers.stream()
            .map(reader -> reader.name().replace("Input", "Output"))
            .collect(Collectors.toSet());
    String name = String.valueOf(file.getFileName()).replaceFirst("\\..*", "");
    choose(
        spot,
        type ->
            key(type, Editor.PATH) != null
                && (readers.isEmpty() || readers.contains(type) || writers.contains(type.name())),
        type -> {
          Map<String, Object> settings =
              new LinkedHashMap<>(
                  Map.of(requireNonNull(key(type, Editor.PATH)), job.project().spell(file)));
          addWithMore(
              type,
              name,
              settings,
              spot,
              () -> readers.contains(type) ? guess(file, type) : Map.of());
        });
  }

  /** Dropped on a component that takes such a name, it becomes that component's setting. */
  private void offerName(
      RepositoryItem item, String key, String value, Predicate<ComponentType> takesIt, Spot spot) {
    Node under = canvas.scene().nodeAt(spot);
    if (under != null && under.installed() != null && takesIt.test(under.installed())) {
      canvas.designer().set(under.id(), key, value);
    } else {
      choose(
          spot,
          takesIt,
          type -> canvas.designer().addConfigured(type, item.label(), Map.of(key, value), spot));
    }
  }

  private void addTable(
      ComponentType type, String connection, ConnectionType.Table table, Spot spot) {
    Map<String, Object> settings = new LinkedHashMap<>(Map.of("connection", connection));
    if (table.schemaName() != null && type.settings().setting("schemaName") != null) {
      settings.put("schemaName", Template.escape(table.schemaName()));
    }
    settings.put(requireNonNull(key(type, Editor.TABLE)), Template.escape(table.name()));
    Project project = job.project();
    addWithMore(
        type,
        table.name(),
        settings,
        spot,
        () -> type.role() == Role.SOURCE ? columns(project, connection, table) : Map.of());
  }

  /** Adds the component once a worker has found its further settings, or has failed to. */
  private void addWithMore(
      ComponentType type,
      String name,
      Map<String, Object> settings,
      Spot spot,
      Callable<Map<String, ?>> more) {
    canvas.setCursor(canvas.getDisplay().getSystemCursor(SWT.CURSOR_APPSTARTING));
    Consumer<Map<String, ?>> add =
        found -> {
          if (!canvas.isDisposed()) {
            canvas.setCursor(null);
            settings.putAll(found);
            canvas.designer().addConfigured(type, name, settings, spot);
          }
        };
    Ui.background(
        more,
        add,
        failure -> {
          add.accept(Map.of());
          Ui.showError("Cannot find the columns of " + name, failure);
        });
  }

  private static Map<String, ?> guess(Path file, ComponentType reader)
      throws IOException, InterruptedException {
    Map<?, ?> guess =
        (Map<?, ?>)
            requireNonNull(
                Json.parse(
                    MillraceCommand.in(
                            requireNonNull(file.getParent()), SCHEMA, file.toString(), "--json")
                        .run()
                        .orThrow()));
    Map<String, Object> settings = new LinkedHashMap<>();
    if (reader.name().equals(guess.get("type"))
        && guess.get("settings") instanceof Map<?, ?> found) {
      found.forEach((key, value) -> settings.put(key.toString(), value));
      settings.put(SCHEMA, requireNonNull(guess.get(SCHEMA)));
    }
    return settings;
  }

  private static Map<String, ?> columns(
      Project project, String connection, ConnectionType.Table table)
      throws IOException, InterruptedException {
    for (StudioExtension extension : Studio.extensions()) {
      Schema schema = extension.schema(project, connection, table);
      if (schema != null) {
        return Map.of(SCHEMA, schema);
      }
    }
    return Map.of();
  }

  private void choose(
      Spot spot, Predicate<ComponentType> suitable, Consumer<ComponentType> chosen) {
    new QuickAdd(canvas, spot, suitable, chosen).open("");
  }

  private static boolean takesConnection(ComponentType type) {
    SettingInfo setting = type.settings().setting("connection");
    return setting != null
        && setting.shape() instanceof Shape.Nested nested
        && Project.CONNECTIONS.equals(nested.type().repository());
  }

  private static @Nullable String key(ComponentType type, Editor editor) {
    return type.settings().settings().stream()
        .filter(setting -> setting.editor() == editor)
        .map(SettingInfo::key)
        .findFirst()
        .orElse(null);
  }
}
