package io.millrace.migrate.talend.secret;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parameters of the methods that one piece of Java declares. */
final class Methods {
  private static final Pattern DECLARATION =
      Pattern.compile(
          "\\b(\\w++)\\s*+\\(([\\w\\s.,<>\\[\\]?]++)\\)\\s*+(?:throws[\\w\\s.,]++)?\\{");
  private static final Pattern PARAMETER = Pattern.compile("[\\w\\]>.]\\s++(\\w++)[\\s\\[\\]]*+$");

  private record Place(String method, int index) {}

  private final Map<Place, List<String>> parameters = new HashMap<>();

  Methods(String code) {
    for (Matcher method = DECLARATION.matcher(code); method.find(); ) {
      String[] declared = method.group(2).replaceAll("<[^<>]*+>", "").split(",", -1);
      for (int index = 0; index < declared.length; index++) {
        Matcher parameter = PARAMETER.matcher(declared[index]);
        if (parameter.find()) {
          parameters
              .computeIfAbsent(new Place(method.group(1), index), unused -> new ArrayList<>())
              .add(parameter.group(1));
        }
      }
    }
  }

  /** The names that an argument gets, in each method of that name. */
  List<String> parameters(String method, int index) {
    return parameters.getOrDefault(new Place(method, index), List.of());
  }

  Stream<String> parameters() {
    return parameters.values().stream().flatMap(List::stream);
  }
}
