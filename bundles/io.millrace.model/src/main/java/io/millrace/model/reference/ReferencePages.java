package io.millrace.model.reference;

import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The manual's reference of components, in Markdown. */
public final class ReferencePages {
  public static final String INDEX = "README.md";
  public static final String JSON_SCHEMA = "job.schema.json";

  private static final String GENERATED =
      "<!-- Generated from the components' declarations; change those, not this page. -->\n\n";

  private ReferencePages() {}

  /** Returns each file's text by its name: the index, a page for each type, and the JSON Schema. */
  public static Map<String, String> of(Catalogue catalogue) {
    Map<String, String> pages = new TreeMap<>();
    pages.put(INDEX, index(catalogue.all()));
    pages.put(JSON_SCHEMA, JobJsonSchema.of(catalogue).replace("\r\n", "\n") + "\n");
    catalogue.all().forEach(type -> pages.put(type.name() + ".md", page(type)));
    return pages;
  }

  private static String index(List<ComponentType> types) {
    StringBuilder page = new StringBuilder(GENERATED + "# Components\n\n");
    page.append("Each page lists a component's settings, as `millrace components TYPE` does. ")
        .append("[The job file](../job-file.md) has the keys that all components share, and ")
        .append("[" + JSON_SCHEMA + "](" + JSON_SCHEMA + ") gives text editors both.\n");
    String family = null;
    for (ComponentType type : types) {
      if (!type.family().equals(family)) {
        family = type.family();
        page.append("\n## " + family + "\n\n| Type | Does | Also known as |\n|---|---|---|\n");
      }
      page.append(
          row(
              "[" + type.name() + "](" + type.name() + ".md)",
              prose(type.summary()),
              prose(String.join(", ", type.aliases()))));
    }
    return page.toString();
  }

  private static String page(ComponentType type) {
    StringBuilder page = new StringBuilder(GENERATED + "# " + type.name() + "\n\n");
    page.append(prose(type.help())).append("\n\n").append(Wording.role(type)).append('\n');
    List<Section> sections = Section.of(type);
    for (Section section : sections) {
      if (section.path().isEmpty()) {
        List<SettingInfo> all = section.settings();
        table(page, "Settings", "", all.stream().filter(own -> !own.advanced()).toList(), sections);
        table(
            page,
            "Advanced settings",
            "",
            all.stream().filter(SettingInfo::advanced).toList(),
            sections);
      } else {
        table(
            page,
            Wording.code(section.path()),
            Wording.shortForm(section),
            section.settings(),
            sections);
      }
    }
    return page.toString();
  }

  private static void table(
      StringBuilder page,
      String title,
      String note,
      List<SettingInfo> settings,
      List<Section> sections) {
    if (settings.isEmpty()) {
      return;
    }
    page.append("\n## " + title + "\n\n" + (note.isEmpty() ? "" : note + "\n\n"));
    page.append("| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
    for (SettingInfo setting : settings) {
      page.append(
          row(
              Wording.code(setting.key()),
              Wording.value(setting, sections),
              Wording.unset(setting),
              prose(Wording.help(setting))));
    }
  }

  /** Help is plain text, so outside backquotes what Markdown would act on is escaped. */
  private static String prose(String text) {
    String[] parts = text.split("`", -1);
    for (int index = 0; index < parts.length; index += 2) {
      parts[index] = parts[index].replaceAll("[\\\\*<\\[$]|(?<!\\w)_", "\\\\$0");
    }
    return String.join("`", parts);
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|").replace('\n', ' '))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
