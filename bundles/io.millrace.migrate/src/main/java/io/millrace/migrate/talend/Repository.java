package io.millrace.migrate.talend;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Element;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Item;
import io.millrace.migrate.talend.job.Contexts;
import io.millrace.migrate.talend.job.DatePatterns;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Shared;
import io.millrace.migrate.talend.secret.SecretText;
import io.millrace.model.project.Project;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Imports the schemas, connections and context groups of Talend's repository that no job has
 * brought along, and reports every item that has no place in the new project.
 */
final class Repository {
  /** What a file's description says beside its columns, in words. */
  private static final List<Map.Entry<String, String>> FILE_FACTS =
      List.of(
          Map.entry("FilePath", "path"),
          Map.entry("XmlFilePath", "path"),
          Map.entry("JSONFilePath", "path"),
          Map.entry("Encoding", "encoding"),
          Map.entry("FieldSeparatorValue", "separator"),
          Map.entry("HeaderValue", "header lines"),
          Map.entry("SheetName", "sheet"));

  private final Shared shared;
  private final String root;
  private final Report report;

  Repository(Shared shared, String root, Report report) {
    this.shared = shared;
    this.root = root;
    this.report = report;
  }

  /** To be called once all jobs are translated. */
  void add(Item item) {
    try {
      switch (item.kind()) {
        case CONTEXT -> contexts(item);
        case METADATA -> metadata(item);
        case JOBLET -> {
          if (!shared.usage().has(item.file().toString())) {
            leftOut(item, "no job uses this joblet");
          }
        }
        case OTHER -> leftOut(item, "Millrace has nothing of its kind");
        case JOB, ROUTINE -> {}
      }
    } catch (Untranslatable e) {
      leftOut(item, String.valueOf(e.getMessage()));
    }
  }

  private void leftOut(Item item, String why) {
    report.add(Report.Section.LEFT_OUT, root + item.place() + ": " + why);
  }

  private void imported(String folder, String name, String what) {
    report.add(Report.Section.UNUSED, "`" + root + folder + "/" + name + ".yaml`: " + what);
  }

  private void contexts(Item group) {
    List<Element> sets = ofName(group.document(), "ContextType");
    List<Element> parameters =
        sets.stream().flatMap(set -> set.all("contextParameter").stream()).toList();
    if (parameters.isEmpty()) {
      leftOut(group, "the context group has no parameter");
    } else if (!parameters.stream()
        .allMatch(one -> shared.usage().has(group.id(), one.get("name")))) {
      Contexts contexts = new Contexts(group, sets, shared);
      for (Element set : sets) {
        String name = group.label() + "-" + set.get("name");
        imported(
            Project.CONTEXTS,
            shared.file(Project.CONTEXTS, name, contexts.valuesOf(set.get("name"))),
            "the context " + set.get("name") + " of the group " + group.label());
      }
    }
  }

  private static List<Element> ofName(Element document, String name) {
    return document.descendants().filter(one -> one.name().equals(name)).toList();
  }

  private void metadata(Item item) {
    Element document = item.document();
    Element connection =
        document
            .descendants()
            .filter(one -> one.name().endsWith("Connection"))
            .findFirst()
            .orElse(document);
    List<Element> tables =
        document.descendants().filter(one -> !one.all("feature").isEmpty()).toList();
    boolean database = connection.name().equals("DatabaseConnection");
    if (database && !shared.usage().has(item.id())) {
      database(item, connection);
    } else if (!database && tables.isEmpty()) {
      leftOut(item, "it describes no columns, and no database");
    } else if (!database && !connection.name().matches(".*(File|GenericSchema).*")) {
      leftOut(item, "only its schemas are imported");
    }
    for (Element table : tables) {
      if (!shared.usage().has(item.id(), table.get("label"))) {
        schema(item, table, tables.size() > 1 || database, facts(connection));
      }
    }
  }

  private static String facts(Element file) {
    return FILE_FACTS.stream()
        .filter(fact -> !file.get(fact.getKey()).isBlank())
        .map(fact -> ", " + fact.getValue() + " " + SecretText.mask(file.get(fact.getKey())))
        .collect(Collectors.joining());
  }

  private void schema(Item item, Element table, boolean several, String facts) {
    Map<String, Object> columns = new LinkedHashMap<>();
    for (Element feature : table.all("feature")) {
      Field field = Field.ofFeature(feature);
      String pattern = DatePatterns.ofColumn(field, true);
      columns.put(
          field.name(),
          pattern == null
              ? field.definition()
              : new Entries().set("type", field.definition()).set("pattern", pattern).toMap());
    }
    String name = item.label() + (several ? "-" + table.get("label") : "");
    imported(
        Project.SCHEMAS,
        shared.file(Project.SCHEMAS, name, columns),
        "the columns of " + name + facts);
  }

  private void database(Item item, Element connection) {
    String url = shared.secrets().inText(resolve(connection, "URL"), item.label());
    if (!url.startsWith("jdbc:")) {
      leftOut(item, "the connection has no JDBC URL");
      return;
    }
    String user = resolve(connection, "Username");
    Entries keys =
        new Entries()
            .set(
                "url",
                url.replaceFirst(
                    "^jdbc:jtds:(sqlserver://[^/;]*)/", "jdbc:$1;encrypt=false;databaseName="))
            .text("user", user.isEmpty() ? null : user)
            .set(
                "password",
                connection.get("Password").isEmpty()
                    ? null
                    : shared
                        .secrets()
                        .macro(
                            item.label() + " password", "the password of " + user + " for " + url));
    imported(
        Project.CONNECTIONS,
        shared.file(Project.CONNECTIONS, item.label(), keys.toMap()),
        "the connection " + item.label());
  }

  /** A setting that names a context parameter has that one's first value, since no job gives it. */
  private String resolve(Element connection, String setting) {
    String text = connection.get(setting);
    Item group = shared.item(connection.get("ContextId"));
    if (group == null || !text.startsWith("context.")) {
      return Objects.requireNonNullElse(Java.literal(text), text);
    }
    return ofName(group.document(), "contextParameter").stream()
        .filter(
            one ->
                text.equals("context." + one.get("name")) && !one.get("type").equals("id_Password"))
        .map(one -> one.get("value").replace("\"", ""))
        .findFirst()
        .orElse("");
  }
}
