package io.millrace.model.reference;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a component, or of one record inside them, as the reference lists them.
 *
 * @param path where a job file has them, such as {@code lookups.NAME}; empty for the component's
 * @param record null for the component's own
 */
record Section(String path, @Nullable RecordType record, List<SettingInfo> settings) {
  /** A component's own settings, and then each record that they hold, once. */
  static List<Section> of(ComponentType type) {
    List<Section> sections = new ArrayList<>();
    add(new Section("", null, type.allSettings()), sections);
    return sections;
  }

  private static void add(Section section, List<Section> sections) {
    sections.add(section);
    for (SettingInfo setting : section.settings()) {
      if (setting.shape().innermost() instanceof Shape.Nested nested
          && holding(nested.type(), sections) == null) {
        String prefix = section.path().isEmpty() ? "" : section.path() + ".";
        String path = prefix + setting.key() + within(setting.shape());
        add(new Section(path, nested.type(), nested.type().settings()), sections);
      }
    }
  }

  static @Nullable Section holding(RecordType record, List<Section> sections) {
    return sections.stream().filter(own -> record.equals(own.record())).findFirst().orElse(null);
  }

  private static String within(Shape shape) {
    if (shape instanceof Shape.ListOf list) {
      return "[]" + within(list.item());
    }
    return shape instanceof Shape.MapOf map ? ".NAME" + within(map.value()) : "";
  }
}
