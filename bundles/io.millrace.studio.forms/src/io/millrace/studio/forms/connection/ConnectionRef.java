package io.millrace.studio.forms.connection;

import io.millrace.api.ConnectionType;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.check.SecretFinder;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.job.Job;
import io.millrace.model.project.Project;
import io.millrace.model.project.TemporaryFolder;
import io.millrace.studio.MillraceCommand;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.text.TextFiles;
import io.millrace.studio.ui.Ui;
import io.millrace.support.text.Json;
import io.millrace.support.text.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection to ask something over. The asking is done by the command line in a child JVM, which
 * alone has the drivers, and is for worker threads.
 *
 * @param keys the connection's; null for the project's file of that name
 * @param context the parameters of the job that it stands in, as the job spells them
 * @param passwords those that are not stored yet, by variable
 */
public record ConnectionRef(
    Project project,
    String name,
    @Nullable Map<String, @Nullable Object> keys,
    Map<String, @Nullable Object> context,
    Map<String, String> passwords) {
  private static final String CONTEXT = "context";

  public static ConnectionRef named(Project project, String name) {
    return new ConnectionRef(project, name, null, Map.of(), Map.of());
  }

  /** The connection of the component that a setting belongs to, if it can be browsed. */
  public static @Nullable ConnectionRef beside(Slot setting) {
    if (!(setting.draft() instanceof JobDraft draft) || setting.path().size() < 2) {
      return null;
    }
    Slot component = draft.component(setting.path().get(1).toString());
    ComponentType type = draft.scope().of(component.name()).type();
    for (SettingInfo own : type == null ? List.<SettingInfo>of() : type.settings().settings()) {
      if (own.shape() instanceof Shape.Nested nested && ConnectionKind.canBrowse(nested.type())) {
        Object data = component.key(own.key(), List.of()).data();
        return new ConnectionRef(
            draft.project(),
            data instanceof String name ? name : component.name(),
            data instanceof String ? null : Plain.map(data),
            Plain.map(Slot.root(draft).key(CONTEXT, Job.KEYS).data()),
            Map.of());
      }
    }
    return null;
  }

  /** Connects, and returns the server's name and version. */
  public String test() throws IOException, InterruptedException {
    return ask("connection", "test", name).strip().replaceFirst("^.*?connected to ", "");
  }

  public List<ConnectionType.Table> tables() throws IOException, InterruptedException {
    return Plain.items(Json.parse(ask("connection", "tables", "--json", name))).stream()
        .map(Plain::map)
        .map(
            table ->
                new ConnectionType.Table(
                    (String) table.get("schemaName"), Plain.text(table.get("name"))))
        .toList();
  }

  /** A table's columns, as a job file spells them. */
  public Map<String, @Nullable Object> columns(ConnectionType.Table table)
      throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(
            List.of("schema", "--json", "--connection=" + name, "--table=" + table.name()));
    if (table.schemaName() != null) {
      words.add("--schema-name=" + table.schemaName());
    }
    return Plain.map(Plain.map(Json.parse(ask(words.toArray(String[]::new)))).get("schema"));
  }

  @Override
  public String toString() {
    return name;
  }

  private String ask(String... words) throws IOException, InterruptedException {
    try {
      return keys == null && context.isEmpty()
          ? MillraceCommand.in(project, words).run().orThrow()
          : askAside(words);
    } catch (IOException e) {
      String prefix = "^(error: )?(" + Pattern.quote(name) + ": )?";
      throw new IOException(Words.capitalized(Ui.describe(e).replaceFirst(prefix, "")), e);
    }
  }

  /** The command line knows only a project's connections, so this one gets a project of its own. */
  private String askAside(String... words) throws IOException, InterruptedException {
    TemporaryFolder folder = TemporaryFolder.create("millrace-connection");
    Path standIn = folder.path();
    try (folder) {
      Map<String, String> environment = new HashMap<>(passwords);
      Path own = project.root().resolve(Project.FILE);
      Map<String, @Nullable Object> settings =
          Files.exists(own)
              ? ProjectFiles.content(own, TextFiles.read(own))
              : new LinkedHashMap<>();
      Map<String, @Nullable Object> parameters =
          new LinkedHashMap<>(Plain.map(settings.get(CONTEXT)));
      parameters.putAll(context);
      parameters.replaceAll((parameter, value) -> movedDefault(value, environment));
      ProjectFiles.create(
          standIn.resolve(Project.FILE), YamlWriter.write(Map.of(CONTEXT, parameters)));
      Object connection =
          keys != null ? keys : ProjectFiles.content(project, Project.CONNECTIONS, name);
      ProjectFiles.create(
          Project.around(standIn).file(Project.CONNECTIONS, name),
          YamlWriter.write(moved(connection, environment)));
      String[] all =
          Stream.concat(Stream.of(words), Stream.of("--project=" + standIn)).toArray(String[]::new);
      return MillraceCommand.in(project, all).with(environment).run().orThrow();
    } catch (IOException e) {
      String place = "\\S*" + Pattern.quote(standIn.getFileName().toString()) + ".*?:\\d+:\\d+: ";
      throw new IOException(Ui.describe(e).replaceAll(place, ""), e);
    }
  }

  private @Nullable Object movedDefault(
      @Nullable Object parameter, Map<String, String> environment) {
    if (!(parameter instanceof Map<?, ?>)) {
      return moved(parameter, environment);
    }
    Map<String, @Nullable Object> details = new LinkedHashMap<>(Plain.map(parameter));
    details.computeIfPresent("default", (key, value) -> moved(value, environment));
    return details;
  }

  /** Plain values travel in the environment, so that a spelt-out password reaches no other file. */
  private @Nullable Object moved(@Nullable Object data, Map<String, String> environment) {
    UnaryOperator<String> hide =
        value -> {
          String variable = "MILLRACE_VALUE_" + environment.size();
          environment.put(variable, value);
          return "${env:" + variable + "}";
        };
    return Plain.withTexts(
        data,
        text ->
            text.isEmpty() || text.contains("${") || text.contains("@{")
                ? SecretFinder.replacePasswords(text, hide)
                    .replace("${project}", Template.escape(project.root().toString()))
                : hide.apply(text));
  }
}
