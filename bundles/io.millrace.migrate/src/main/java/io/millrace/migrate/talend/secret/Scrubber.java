package io.millrace.migrate.talend.secret;

import io.millrace.migrate.talend.item.Element;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes the secrets out of a job's XML before anything is translated. Java reads each from a new
 * context parameter instead, and an element {@link #FOUND} under the root tells of it.
 */
public final class Scrubber {
  /** It has the parameter's {@code name}, the secret's {@code value}, and its {@code node}. */
  public static final String FOUND = "foundSecret";

  /** The attributes that may hold Java. */
  static final List<String> JAVA =
      List.of("value", "expression", "expressionFilter", "defaultValue");

  private static final Pattern PROSE = Pattern.compile("COMMENT|LABEL|SUBJOB_TITLE");

  private final Set<String> secretNames;
  private final UnaryOperator<String> naming;
  private final Map<String, Element> found = new LinkedHashMap<>();
  private String node = "the job's settings";
  private Set<String> flexSecrets = Set.of();

  private Scrubber(Set<String> secretNames, UnaryOperator<String> naming) {
    this.secretNames = secretNames;
    this.naming = naming;
  }

  /**
   * Returns a job or joblet without the secrets that can be recognised in it.
   *
   * @param secretNames the variables that hold secrets although their names do not say so
   * @param naming gives a new parameter's name, from a word for its secret
   */
  public static Element scrub(
      Element process, Set<String> secretNames, UnaryOperator<String> naming) {
    Scrubber scrubber = new Scrubber(secretNames, naming);
    List<Element> children = new ArrayList<>();
    for (Element child : process.children()) {
      child.all("elementParameter").stream()
          .filter(setting -> setting.get("name").equals("UNIQUE_NAME"))
          .forEach(setting -> scrubber.node = setting.get("value"));
      scrubber.flexSecrets = new Locals(flexCode(child)).secrets(scrubber::isSecret);
      children.add(scrubber.scrub(child, ""));
    }
    children.addAll(scrubber.found.values());
    return process.withChildren(children);
  }

  /** The three parts of a tJavaFlex, which share their variables. */
  static String flexCode(Element node) {
    return Stream.of("CODE_START", "CODE_MAIN", "CODE_END")
        .map(node::setting)
        .collect(Collectors.joining("\n"));
  }

  /** The name is that of what the element's value is for, if it has none of its own. */
  private Element scrub(Element element, String name) {
    boolean setting = element.name().equals("elementParameter");
    if (element.name().equals("note")) {
      return element.with("text", SecretJava.mask(element.get("text")));
    }
    if (setting && PROSE.matcher(element.get("name")).matches()) {
      return element.with("value", SecretJava.mask(element.get("value")));
    }
    // The translation knows the secrets of contexts and logins, and these others are no Java.
    if (element.name().equals("context")
        || (setting
            && (element.get("field").equals("PASSWORD")
                || SecretText.isName(element.get("name"))
                || element.get("name").equals("INLINECONTENT")))) {
      return element;
    }
    Element clean = element;
    for (String attribute : JAVA) {
      String java = element.get(attribute);
      String other = java(java, name.isEmpty() ? element.get("name") : name);
      clean = other.equals(java) ? clean : clean.with(attribute, other);
    }
    return element.children().isEmpty() ? clean : clean.withChildren(scrubChildren(element));
  }

  private List<Element> scrubChildren(Element element) {
    List<String> cells = cellNames(element);
    return IntStream.range(0, cells.size())
        .mapToObj(index -> scrub(element.children().get(index), cells.get(index)))
        .toList();
  }

  /** What each child of a table is for: its column, or for a value the key before it. */
  static List<String> cellNames(Element element) {
    List<String> names = new ArrayList<>();
    String before = "";
    for (Element child : element.children()) {
      String column = child.get("elementRef");
      boolean isValue = column.toUpperCase(Locale.ROOT).contains("VALUE") || column.equals("ARRAY");
      names.add(isValue && !before.contains(" ") ? before : column);
      before = child.get("value").replace("\"", "");
    }
    return names;
  }

  private String java(String java, String name) {
    String bare = java.strip();
    return SecretJava.couldBeOne(bare) && isSecret(name)
        ? parameter(name, bare.substring(1, bare.length() - 1))
        : SecretJava.replace(
            java, word -> isSecret(word) || flexSecrets.contains(word), this::parameter);
  }

  private boolean isSecret(String name) {
    return secretNames.contains(name) || SecretText.isName(name);
  }

  private String parameter(String word, String value) {
    Element secret =
        found.computeIfAbsent(
            value,
            key -> Element.of(FOUND, "name", naming.apply(word), "value", value, "node", node));
    return "context." + secret.get("name");
  }
}
