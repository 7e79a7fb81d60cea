package io.millrace.studio.forms.connection;

import io.millrace.api.ConnectionType;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.project.Project;
import io.millrace.studio.Installation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A record that the files of {@code connections} may hold.
 *
 * @param browsable whether a component can test it and list its tables
 */
record ConnectionKind(String title, RecordType type, boolean browsable) {
  /** The installed kinds, those that can be browsed first. */
  static List<ConnectionKind> all() {
    Map<RecordType, ConnectionKind> kinds = new LinkedHashMap<>();
    for (ComponentType component : Installation.catalogue().all()) {
      if (component.component() instanceof ConnectionType<?> browser) {
        RecordType type = RecordType.of(browser.connectionSettings());
        kinds.putIfAbsent(type, new ConnectionKind(title(type, component), type, true));
      }
    }
    for (ComponentType component : Installation.catalogue().all()) {
      for (SettingInfo setting : component.settings().settings()) {
        if (setting.shape().innermost() instanceof Shape.Nested nested
            && Project.CONNECTIONS.equals(nested.type().repository())) {
          kinds.putIfAbsent(
              nested.type(),
              new ConnectionKind(title(nested.type(), component), nested.type(), false));
        }
      }
    }
    return List.copyOf(kinds.values());
  }

  static boolean canBrowse(RecordType type) {
    return type.repository() != null
        && all().stream().anyMatch(kind -> kind.browsable && kind.type.equals(type));
  }

  /** The kind whose settings differ least from these keys. */
  static ConnectionKind fitting(Set<String> keys) {
    return all().stream()
        .min(Comparator.comparingLong(kind -> kind.type.misfits(keys)))
        .orElseThrow();
  }

  /** The record's name, or the component's family where that name says nothing. */
  private static String title(RecordType type, ComponentType user) {
    String name = type.javaType().getSimpleName().replaceAll("Connection|Settings", "");
    return name.isEmpty() ? user.family() : name.replaceAll("(?<=[a-z])(?=[A-Z])", " ");
  }
}
