package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNullElse;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.project.Project;
import io.millrace.studio.MillraceCommand;
import io.millrace.studio.forms.connection.ConnectionRef;
import io.millrace.studio.forms.connection.TableDialog;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.PathChooser;
import io.millrace.studio.ui.Ui;
import io.millrace.support.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.jspecify.annotations.Nullable;

/** Where the schema editor gets columns from: a file's guess, or a table. */
final class SchemaSources {
  /** Hears of the progress, and gets the columns. */
  record Receiver(Consumer<String> news, Consumer<Map<String, @Nullable Object>> columns) {}

  private final Project project;
  private final @Nullable Slot slot;
  private final Scope scope;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private @Nullable String repositoryName;

  private SchemaSources(Project project, @Nullable Slot slot, Scope scope) {
    this.project = project;
    this.slot = slot;
    this.scope = scope;
  }

  static SchemaSources forProject(Project project) {
    return new SchemaSources(project, null, Scope.NONE);
  }

  /** Starts from the file or the table that the component names. */
  static SchemaSources forSetting(Slot slot, Scope scope) {
    return new SchemaSources(slot.draft().project(), slot, scope);
  }

  boolean isBuiltIn() {
    return slot != null;
  }

  /** Settles whether a built-in schema moves to the Repository. Returns false to go on editing. */
  boolean chooseHome(boolean repository) {
    repositoryName =
        repository ? RepositorySchema.askName(project, requireNonNullElse(scope.id(), "")) : null;
    return !repository || repositoryName != null;
  }

  @Nullable String repositoryName() {
    return repositoryName;
  }

  /** What else the guessed file needs of the component, of the settings that it had left unset. */
  Map<String, String> settings() {
    return settings;
  }

  void guess(Receiver receiver) {
    Path own =
        slot == null ? null : PathChooser.resolve(slot.draft(), Plain.text(scope.setting("path")));
    Ui.background(
        "Cannot guess the schema",
        () -> own != null && Files.isRegularFile(own),
        exists -> {
          Path file = exists ? own : chooseFile();
          if (file != null) {
            guess(file, receiver);
          }
        });
  }

  void retrieve(Receiver receiver) {
    TableDialog dialog =
        new TableDialog(
            project,
            slot == null ? null : ConnectionRef.beside(slot),
            Plain.text(scope.setting("table")),
            true);
    if (dialog.open() == Window.OK) {
      receiver.columns().accept(dialog.columns());
      receiver.news().accept("Retrieved from " + dialog.table().name() + ".");
    }
  }

  private @Nullable Path chooseFile() {
    FileDialog dialog = new FileDialog(Ui.shell(), SWT.OPEN);
    dialog.setText("Guess from File");
    dialog.setFilterPath(project.root().toString());
    String chosen = dialog.open();
    return chosen == null ? null : Path.of(chosen);
  }

  private void guess(Path file, Receiver receiver) {
    receiver.news().accept("Reading " + file.getFileName() + "…");
    Ui.background(
        () ->
            Plain.map(
                Json.parse(
                    MillraceCommand.in(project.root(), "schema", "--json", file.toString())
                        .run()
                        .orThrow())),
        guess -> {
          receiver.columns().accept(Plain.map(guess.get("schema")));
          keepSettings(guess, file);
          List<String> notes = new ArrayList<>(List.of("Guessed from " + file.getFileName() + "."));
          if (!settings.isEmpty()) {
            notes.add("OK also sets " + String.join(", ", settings.keySet()) + ".");
          }
          Plain.texts(guess.get("notes")).stream()
              .limit(3)
              .map(Words::capitalized)
              .forEach(notes::add);
          receiver.news().accept(String.join(" ", notes));
        },
        failure -> {
          receiver.news().accept("");
          Ui.showError("Cannot guess the schema", failure);
        });
  }

  private void keepSettings(Map<String, @Nullable Object> guess, Path file) {
    settings.clear();
    ComponentType type = scope.type();
    if (type != null && type.name().equals(guess.get("type"))) {
      settings.put("path", project.spell(file));
      Plain.map(guess.get("settings"))
          .forEach((key, value) -> settings.put(key, Plain.text(value)));
      settings
          .keySet()
          .removeIf(key -> type.settings().setting(key) == null || scope.setting(key) != null);
    }
  }
}
