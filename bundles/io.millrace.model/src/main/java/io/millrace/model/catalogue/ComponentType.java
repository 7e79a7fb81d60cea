package io.millrace.model.catalogue;

import io.millrace.api.Action;
import io.millrace.api.Component;
import io.millrace.api.Palette;
import io.millrace.api.Sink;
import io.millrace.api.Source;
import io.millrace.api.Transform;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.ErrorSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One installed component, with its declarations. */
public final class ComponentType {
  private final Component<?> component;
  private final Palette palette;
  private final Role role;

  /**
   * Describes a component.
   *
   * @throws IllegalStateException if it is declared wrongly
   */
  public ComponentType(Component<?> component) {
    this.component = component;
    Palette annotation = component.getClass().getAnnotation(Palette.class);
    if (annotation == null) {
      throw new IllegalStateException(component.getClass().getName() + " lacks @Palette");
    }
    palette = annotation;
    role = roleOf(component);
  }

  private static Role roleOf(Component<?> component) {
    if (component instanceof Source<?>) {
      return Role.SOURCE;
    }
    if (component instanceof Transform<?>) {
      return Role.TRANSFORM;
    }
    if (component instanceof Sink<?>) {
      return Role.SINK;
    }
    if (component instanceof Action<?>) {
      return Role.ACTION;
    }
    throw new IllegalStateException(
        component.getClass().getName() + " is no Source, Transform, Sink or Action");
  }

  /** The {@code type} in a job file. */
  public String name() {
    return palette.name();
  }

  public String family() {
    return palette.family();
  }

  public String help() {
    return palette.help();
  }

  /** The first sentence of the help. */
  public String summary() {
    int stop = help().indexOf(". ");
    return stop < 0 ? help() : help().substring(0, stop + 1);
  }

  public List<String> aliases() {
    return List.of(palette.aliases());
  }

  public boolean manyInputs() {
    return palette.manyInputs();
  }

  /** The declaration of each of {@link Palette#inputColumns}, by its name. */
  public Map<String, String> inputColumns() {
    Map<String, String> columns = new LinkedHashMap<>();
    for (String column : palette.inputColumns()) {
      String[] parts = column.split(":", 2);
      columns.put(parts[0].strip(), parts[1].strip());
    }
    return columns;
  }

  public Role role() {
    return role;
  }

  /** The stateless instance, which may also be a {@code FileFormat} or {@code ConnectionType}. */
  public Component<?> component() {
    return component;
  }

  public RecordType settings() {
    return RecordType.of(component.settings());
  }

  /** The {@link ErrorSettings}, whose keys stand beside its own; null for an action. */
  public @Nullable RecordType errorSettings() {
    return role.hasRows() ? RecordType.of(ErrorSettings.class) : null;
  }

  /** Its own settings and then the error settings, as a form lists them. */
  public List<SettingInfo> allSettings() {
    List<SettingInfo> all = new ArrayList<>(settings().settings());
    RecordType errors = errorSettings();
    if (errors != null) {
      all.addAll(errors.settings());
    }
    return all;
  }

  /** The key of the setting whose keys are lookup links, if it has one. */
  public @Nullable String lookupsKey() {
    for (SettingInfo setting : settings().settings()) {
      if (setting.editor() == Editor.LOOKUPS) {
        return setting.key();
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return name();
  }
}
