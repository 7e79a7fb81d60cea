package io.millrace.studio.palette;

import io.millrace.model.catalogue.ComponentType;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds components by name, initials, Talend's name, family or help, best first. */
public final class ComponentSearch {
  private static final int NO_MATCH = Integer.MAX_VALUE;

  private ComponentSearch() {}

  public static List<ComponentType> find(List<ComponentType> types, String query) {
    String wanted = fold(query.strip());
    return types.stream()
        .filter(type -> rank(type, wanted) != NO_MATCH)
        .sorted(Comparator.comparingInt(type -> rank(type, wanted)))
        .toList();
  }

  private static int rank(ComponentType type, String wanted) {
    String name = fold(type.name());
    List<String> aliases = type.aliases().stream().map(ComponentSearch::fold).toList();
    String everything = fold(type.name() + " " + aliases + " " + type.family() + " " + type.help());
    List<Boolean> tests =
        List.of(
            name.equals(wanted),
            aliases.contains(wanted),
            name.startsWith(wanted),
            fold(type.name().replaceAll("[^A-Z]", "")).equals(wanted),
            name.contains(wanted),
            aliases.stream().anyMatch(alias -> alias.contains(wanted)),
            Pattern.compile("\\s+").splitAsStream(wanted).allMatch(everything::contains));
    return tests.contains(true) ? tests.indexOf(true) : NO_MATCH;
  }

  private static String fold(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
