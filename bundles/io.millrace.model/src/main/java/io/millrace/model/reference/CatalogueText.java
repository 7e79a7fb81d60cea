package io.millrace.model.reference;

import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import java.util.List;

/** What {@code millrace components} prints for people. */
public final class CatalogueText {
  private static final int WIDTH = 100;

  private CatalogueText() {}

  /** Every component with its summary, by family. */
  public static String list(Catalogue catalogue) {
    List<ComponentType> types = catalogue.all();
    int column = types.stream().mapToInt(type -> type.name().length()).max().orElse(0) + 2;
    StringBuilder text = new StringBuilder();
    String family = null;
    for (ComponentType type : types) {
      if (!type.family().equals(family)) {
        text.append(family == null ? "" : "\n").append(type.family()).append('\n');
        family = type.family();
      }
      String name = "  " + type.name() + " ".repeat(column - type.name().length());
      text.append(wrapped(name, type.summary()));
    }
    return text.toString();
  }

  /** One component with all of its settings. */
  public static String describe(ComponentType type) {
    StringBuilder text = new StringBuilder(type.name() + " (" + type.family() + ")\n");
    text.append(wrapped("", type.help() + " " + Wording.role(type)));
    List<Section> sections = Section.of(type);
    for (Section section : sections) {
      text.append('\n').append(section.path().isEmpty() ? "Settings" : section.path()).append('\n');
      text.append(wrapped("  ", Wording.shortForm(section)));
      for (SettingInfo setting : section.settings()) {
        String unset = Wording.unset(setting);
        String note =
            unset.isEmpty() ? "" : setting.required() ? " (required)" : " (default " + unset + ")";
        text.append(wrapped("  " + setting.key() + ": ", Wording.value(setting, sections) + note));
        text.append(wrapped("      ", Wording.help(setting)));
      }
    }
    return text.toString();
  }

  /** Breaks words into lines, the first after a prefix and the others indented as far. */
  private static String wrapped(String prefix, String words) {
    if (words.isEmpty()) {
      return "";
    }
    StringBuilder lines = new StringBuilder(prefix);
    int length = prefix.length();
    for (String word : words.replace("`", "").split(" ", -1)) {
      boolean first = length == prefix.length();
      if (!first && length + 1 + word.length() > WIDTH) {
        lines.append('\n').append(" ".repeat(prefix.length()));
        length = prefix.length();
      } else if (!first) {
        lines.append(' ');
        length++;
      }
      lines.append(word);
      length += word.length();
    }
    return lines.append('\n').toString();
  }
}
