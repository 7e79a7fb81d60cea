package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.edit.JobEdits;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.project.Project;
import io.millrace.studio.Installation;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.text.TextFiles;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.jspecify.annotations.Nullable;

/** Creates and edits the files of {@code schemas}, and brings the jobs that use one up to date. */
public final class RepositorySchema {
  private final Project project;
  private final String name;
  private final Map<String, @Nullable Object> read;
  private final @Nullable OpenJob origin;

  /** A job that uses the schema, as it was before the change. */
  private record User(CheckedJob checked, List<Scope> components, @Nullable OpenJob open) {
    Path file() {
      return checked.job().file().source().file();
    }
  }

  private RepositorySchema(
      Project project, String name, Map<String, @Nullable Object> read, @Nullable OpenJob origin) {
    this.project = project;
    this.name = name;
    this.read = read;
    this.origin = origin;
  }

  /** Asks for a name, and then for the columns. */
  public static void create(Project project) {
    String name = askName(project, "");
    if (name != null) {
      new SchemaDialog(
              "Schema " + name,
              Map.of(),
              SchemaSources.forProject(project),
              (change, close) -> create(project, name, change.after(), close))
          .open();
    }
  }

  public static void create(
      Project project, String name, Map<String, @Nullable Object> columns, Runnable created) {
    Ui.background(
        "Cannot create the schema",
        () -> {
          ProjectFiles.create(project.file(Project.SCHEMAS, name), YamlWriter.write(columns));
          return name;
        },
        done -> created.run());
  }

  /** Returns the name for a new schema, or null if the user gives up. */
  public static @Nullable String askName(Project project, String suggestion) {
    InputDialog dialog =
        new InputDialog(
            Ui.shell(),
            "New Schema",
            "The schema's name in the Repository:",
            suggestion,
            typed -> typed.isEmpty() ? "" : ProjectFiles.refusal(project, Project.SCHEMAS, typed));
    return dialog.open() == Window.OK ? dialog.getValue() : null;
  }

  /** The job that the edit starts from, if any, follows the change in any case. */
  public static void edit(Project project, String name, @Nullable OpenJob origin) {
    Ui.background(
        () -> ProjectFiles.content(project, Project.SCHEMAS, name),
        read ->
            new SchemaDialog(
                    "Schema " + name,
                    read,
                    SchemaSources.forProject(project),
                    new RepositorySchema(project, name, read, origin)::save)
                .open(),
        failure -> {
          Ui.showError("Cannot read the schema", failure);
          if (ProjectFiles.names(project, Project.SCHEMAS).contains(name)) {
            Studio.open(project.file(Project.SCHEMAS, name));
          }
        });
  }

  private void save(SchemaChange change, Runnable close) {
    if (List.copyOf(change.after().entrySet()).equals(List.copyOf(read.entrySet()))
        && change.renames().isEmpty()) {
      close.run();
      return;
    }
    Map<Path, OpenJob> open = new HashMap<>();
    Map<Path, String> texts = new HashMap<>();
    for (OpenJob job : Studio.openJobs()) {
      open.put(job.file(), job);
      texts.put(job.file(), job.text());
    }
    Ui.background(
        "Cannot update the schema",
        () -> users(open, texts),
        users -> confirm(users, change, close));
  }

  private List<User> users(Map<Path, OpenJob> open, Map<Path, String> texts) {
    Checker checker = new Checker(Installation.catalogue());
    List<User> users = new ArrayList<>();
    for (Path file : project.jobs()) {
      String text = texts.get(file);
      CheckedJob checked = text == null ? checker.check(file) : checker.check(file, text);
      List<Scope> components =
          checked.steps().keySet().stream()
              .map(id -> new Scope(checked, id))
              .filter(this::uses)
              .toList();
      if (!components.isEmpty()) {
        users.add(new User(checked, components, open.get(file)));
      }
    }
    return users;
  }

  private boolean uses(Scope component) {
    SettingInfo setting = component.schemaSetting();
    return setting != null && name.equals(component.setting(setting.key()));
  }

  private void confirm(List<User> users, SchemaChange change, Runnable close) {
    List<User> others =
        users.stream().filter(user -> origin == null || !origin.equals(user.open())).toList();
    int choice =
        others.isEmpty()
            ? 0
            : MessageDialog.open(
                MessageDialog.QUESTION,
                Ui.shell(),
                "Propagate",
                "Propagate the changes to "
                    + Words.some(
                        others.stream().map(user -> user.checked().job().name()).toList(), 10)
                    + "?\n\nWith No, the old columns become a built-in schema there.",
                SWT.NONE,
                IDialogConstants.YES_LABEL,
                IDialogConstants.NO_LABEL,
                IDialogConstants.CANCEL_LABEL);
    if (choice != 0 && choice != 1) {
      return;
    }
    Ui.background(
        "Cannot update the schema",
        () -> {
          ProjectFiles.update(
              project.file(Project.SCHEMAS, name),
              read,
              List.of(change.renamed(read), change.after()));
          return name;
        },
        written -> {
          close.run();
          for (User user : users) {
            boolean follows = choice == 0 || !others.contains(user);
            update(user, text -> follows ? followed(user, text, change) : detached(user, text));
          }
        });
  }

  private static void update(User user, UnaryOperator<String> edit) {
    if (user.open() != null) {
      Propagation.apply(user.open(), edit);
      return;
    }
    Ui.background(
        "Cannot update " + user.file().getFileName(),
        () -> {
          String text = TextFiles.read(user.file());
          String edited = edit.apply(text);
          if (!edited.equals(text)) {
            TextFiles.write(user.file(), edited);
          }
          return edited;
        },
        edited -> Studio.problemListeners().fire());
  }

  private static String followed(User user, String text, SchemaChange change) {
    Map<Link, Map<String, String>> renames = new LinkedHashMap<>();
    String fitted =
        JobEdits.update(
            text,
            job -> {
              for (Scope component : user.components()) {
                String id = requireNonNull(component.id());
                Plain.map(job.get(JobDraft.COMPONENTS))
                    .computeIfPresent(id, (key, keys) -> change.fit(keys, component));
                renames.putAll(Propagation.fromAllOutputs(user.checked(), id, change.renames()));
              }
            });
    return Propagation.followed(user.checked(), fitted, renames);
  }

  private String detached(User user, String text) {
    return JobEdits.update(
        text,
        job -> {
          for (Scope component : user.components()) {
            Plain.map(Plain.map(job.get(JobDraft.COMPONENTS)).get(component.id()))
                .replace(requireNonNull(component.schemaSetting()).key(), name, read);
          }
        });
  }
}
