package io.millrace.migrate.talend.job;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Design;
import io.millrace.migrate.talend.item.Element;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Item;
import io.millrace.migrate.talend.secret.Scrubber;
import io.millrace.migrate.talend.secret.SecretJava;
import io.millrace.migrate.talend.secret.SecretText;
import io.millrace.support.text.Template;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A job's context parameters, and its further contexts as named sets. */
public final class Contexts {
  private final Shared shared;
  private final String defaultName;
  private final Map<String, Element> declared = new LinkedHashMap<>();
  private final Map<String, Map<String, String>> sets = new LinkedHashMap<>();
  private final Set<String> secrets = new HashSet<>();
  private final Set<String> needed = new HashSet<>();

  /** The secrets that were taken out of the job's Java, and those of them that it still reads. */
  private final Map<String, Element> found = new LinkedHashMap<>();

  private final Set<String> read = new HashSet<>();
  private final Map<String, Object> asked = new LinkedHashMap<>();

  public Contexts(Item job, Design design, Shared shared) {
    this(
        job,
        design.all("context"),
        design.root().all("context"),
        design.root().get("defaultContext"),
        shared);
    design.all(Scrubber.FOUND).forEach(secret -> found.put(secret.get("name"), secret));
  }

  /** Those of a group in the repository. */
  public Contexts(Item group, List<Element> sets, Shared shared) {
    this(group, sets, sets, "", shared);
  }

  /** A joblet's sets add parameters, but no set. */
  private Contexts(
      Item item, List<Element> all, List<Element> ownSets, String stated, Shared shared) {
    this.shared = shared;
    List<String> own = ownSets.stream().map(set -> set.get("name")).toList();
    defaultName = own.isEmpty() || own.contains(stated) ? stated : own.get(0);
    for (Element set : all) {
      for (Element parameter : set.all("contextParameter")) {
        String name = parameter.get("name");
        if (set.get("name").equals(defaultName) && !hasValue(defaultName, name)) {
          declared.put(name, parameter);
        }
        declared.putIfAbsent(name, parameter);
        if (own.contains(set.get("name"))) {
          sets.computeIfAbsent(set.get("name"), key -> new LinkedHashMap<>())
              .putIfAbsent(name, parameter.get("value"));
        }
        if (parameter.get("type").equals("id_Password")
            || (Field.of(parameter).isText()
                && (SecretText.isName(name) || shared.secretNames(item).contains(name)))
            || SecretText.holdsOne(parameter.get("value"))) {
          secrets.add(name);
        }
        shared.reserve(name);
        shared.usage().add(parameter.get("repositoryContextId"), name);
      }
    }
  }

  /** All values of one set, as a file of the project has them. */
  public Map<String, String> valuesOf(String set) {
    Map<String, String> values = new LinkedHashMap<>();
    sets.getOrDefault(set, Map.of())
        .forEach(
            (name, value) ->
                values.put(name, secrets.contains(name) ? secret(name) : value(name, value)));
    return values;
  }

  private String secret(String name) {
    return shared.secrets().macro(name, "the context parameter " + name);
  }

  /** Adds a parameter without a default, which each run must give. */
  public void ask(String name, boolean secret, String description) {
    asked.put(
        name,
        new Entries()
            .set("type", secret ? "secret" : "string")
            .set("description", description)
            .toMap());
  }

  /** Notes that the new job reads a parameter. */
  void read(String parameter) {
    read.add(parameter);
  }

  private boolean hasValue(String set, String parameter) {
    return sets.getOrDefault(set, Map.of()).containsKey(parameter);
  }

  public boolean has(String parameter) {
    return declared.containsKey(parameter) || found.containsKey(parameter);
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

  /** Notes that a setting is nothing but this parameter, so that an empty value will not do. */
  void need(String parameter) {
    needed.add(parameter);
  }

  private String typeOf(String parameter) {
    Field field = Field.of(declared.getOrDefault(parameter, Element.of("")));
    return field.type().matches("Password|Directory|File|List Of Value|Resource")
        ? "string"
        : field.jobType();
  }

  void writeTo(Entries job, String jobName) {
    Map<String, Object> context = new LinkedHashMap<>();
    declared.forEach((name, parameter) -> context.put(name, declaration(name, parameter)));
    found.forEach(
        (name, secret) -> {
          if (read.contains(name)) {
            String what = "what " + secret.get("node") + " of " + jobName + " spelt out";
            String variable = shared.secrets().variable(name, secret.get("value"), what);
            context.put(
                name,
                new Entries()
                    .set("type", "secret")
                    .set("default", "${env:" + variable + "}")
                    .toMap());
          }
        });
    context.putAll(asked);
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
    String value = secret ? secret(name) : value(name, parameter.get("value"));
    String type = secret ? "secret" : typeOf(name);
    String comment = secret ? "" : SecretJava.mask(Java.tidy(parameter.get("comment")));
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
