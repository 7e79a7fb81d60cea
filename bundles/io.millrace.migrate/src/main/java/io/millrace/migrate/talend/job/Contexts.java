package io.millrace.migrate.talend.job;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Design;
import io.millrace.migrate.talend.item.Element;
import io.millrace.migrate.talend.item.Field;
import io.millrace.support.text.Template;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A job's context parameters, and its further contexts as named sets. */
public final class Contexts {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i).*(passw(or)?d|passphrase|pwd|mdp|secret(_?key)?|token|api_?key|(^|_|db|ftp|sql)pass)\\d*(_?(db|ftp|sql))?");
  private static final Pattern SECRET_VALUE =
      Pattern.compile("(?is)enc:system\\..*|.*(://[^/@\\s]+:[^/@\\s]+@|(password|pwd)=[^&;]).*");

  private final Shared shared;
  private final String defaultName;
  private final Map<String, Element> declared = new LinkedHashMap<>();
  private final Map<String, Map<String, String>> sets = new LinkedHashMap<>();
  private final Set<String> secrets = new HashSet<>();
  private final Set<String> needed = new HashSet<>();

  public Contexts(Design design, Shared shared) {
    this.shared = shared;
    List<String> own = design.root().all("context").stream().map(set -> set.get("name")).toList();
    String stated = design.root().get("defaultContext");
    defaultName = own.isEmpty() || own.contains(stated) ? stated : own.get(0);
    for (Element set : design.contexts()) {
      for (Element parameter : set.all("contextParameter")) {
        String name = parameter.get("name");
        if (set.get("name").equals(defaultName) && !hasValue(defaultName, name)) {
          declared.put(name, parameter);
        }
        declared.putIfAbsent(name, parameter);
        if (own.contains(set.get("name"))) {
          sets.computeIfAbsent(set.get("name"), key -> new HashMap<>())
              .putIfAbsent(name, parameter.get("value"));
        }
        if (parameter.get("type").equals("id_Password")
            || (parameter.get("type").equals("id_String") && SECRET_NAME.matcher(name).matches())
            || SECRET_VALUE.matcher(parameter.get("value")).matches()) {
          secrets.add(name);
        }
        shared.reserve(name);
      }
    }
  }

  private boolean hasValue(String set, String parameter) {
    return sets.getOrDefault(set, Map.of()).containsKey(parameter);
  }

  public boolean has(String parameter) {
    return declared.containsKey(parameter);
  }

  /** The names of the sets, if there is a choice. */
  public Set<String> choices() {
    return sets.size() > 1 ? sets.keySet() : Set.of();
  }

  /** Whether a macro gives the same text as Java's plus does. */
  boolean suitsMacro(String parameter) {
    return has(parameter)
        && !parameter.equals(Template.PROJECT)
        && !typeOf(parameter).matches("timestamp|object");
  }

  public boolean isText(String parameter) {
    return has(parameter) && typeOf(parameter).equals("string");
  }

  public String defaultName() {
    return defaultName;
  }

  public Set<String> secrets() {
    return secrets;
  }

  /** Whether both jobs have a parameter of one name. */
  public boolean overlaps(Contexts other) {
    return declared.keySet().stream().anyMatch(other::has);
  }

  static boolean soundsSecret(String name) {
    return SECRET_NAME.matcher(name).matches();
  }

  void makeSecret(String parameter) {
    secrets.add(parameter);
  }

  /** Notes that a setting is nothing but this parameter, so that an empty value will not do. */
  void need(String parameter) {
    needed.add(parameter);
  }

  private String typeOf(String parameter) {
    Field field = Field.of(declared.getOrDefault(parameter, new Element("", Map.of(), List.of())));
    return field.type().matches("Password|Directory|File|List Of Value|Resource")
        ? "string"
        : field.jobType();
  }

  void writeTo(Entries job) {
    Map<String, Object> context = new LinkedHashMap<>();
    declared.forEach((name, parameter) -> context.put(name, declaration(name, parameter)));
    Map<String, Object> named = new LinkedHashMap<>();
    for (String set : choices()) {
      Map<String, Object> values = new LinkedHashMap<>();
      declared.forEach(
          (name, parameter) -> {
            String value =
                sets.getOrDefault(set, Map.of()).getOrDefault(name, parameter.get("value"));
            if (!secrets.contains(name)
                && !value.equals(parameter.get("value"))
                && !(needed.contains(name) && value(name, value).isEmpty())) {
              values.put(name, value(name, value));
            }
          });
      named.put(Draft.fileName(set), values);
    }
    job.set("context", context).set("contexts", named);
  }

  private Object declaration(String name, Element parameter) {
    boolean secret = secrets.contains(name);
    String value =
        secret
            ? shared.secret(name, "the context parameter " + name)
            : value(name, parameter.get("value"));
    String type = secret ? "secret" : typeOf(name);
    String comment = secret ? "" : Java.tidy(parameter.get("comment"));
    boolean unset = value.isEmpty() && needed.contains(name);
    if (type.equals("string") && comment.isEmpty() && !unset) {
      return value;
    }
    return new Entries()
        .set("type", type)
        .set("default", unset ? null : value)
        .set("description", comment.isEmpty() ? null : comment)
        .toMap();
  }

  private String value(String name, String stored) {
    String text = stored.replaceFirst("(?s)^\"(.*)\"$", "$1");
    String type = typeOf(name);
    if (type.equals("string")) {
      return Template.escape(text);
    }
    if (text.isBlank() || text.equals("null")) {
      return "";
    }
    return type.equals("timestamp") ? timestamp(text) : Template.escape(text.strip());
  }

  /** A date that cannot be read stays as it is, for check to point at. */
  private static String timestamp(String text) {
    int cut = text.indexOf(';');
    try {
      java.util.Date date =
          new SimpleDateFormat(
                  cut < 0 ? "yyyy-MM-dd HH:mm:ss" : text.substring(0, cut), Locale.ENGLISH)
              .parse(text.substring(cut + 1));
      return new SimpleDateFormat("yyyy-MM-dd'T'HH:mm:ss", Locale.ENGLISH).format(date);
    } catch (ParseException | IllegalArgumentException e) {
      return Template.escape(text);
    }
  }
}
