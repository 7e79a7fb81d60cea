package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Step;
import io.millrace.model.project.Project;
import io.millrace.studio.OpenJob;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.ui.Ui;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.jspecify.annotations.Nullable;

/** What can be done with the schema that one setting of a component holds. */
public final class Schemas {
  /** The key of a schema that gives all of a component's columns, rather than naming some. */
  static final String WHOLE = "schema";

  private final JobDraft draft;
  private final Slot slot;
  private final Scope scope;

  /** The setting may be another component's than the one that the draft is about. */
  Schemas(JobDraft draft, Slot slot) {
    this.draft = draft;
    this.slot = slot;
    scope = draft.scope().of(slot.path().get(1).toString());
  }

  /** The schema that a component states, if it can state one. */
  static @Nullable Schemas of(JobDraft draft, String id) {
    Scope scope = draft.scope().of(id);
    SettingInfo setting = scope.schemaSetting();
    return setting == null
        ? null
        : new Schemas(
            draft,
            draft.component(id).setting(requireNonNull(scope.type()).settings(), setting.key()));
  }

  /** The schema that decides a component's input: the nearest that is stated upstream. */
  static @Nullable Schemas feeding(JobDraft draft, String id) {
    Set<String> seen = new HashSet<>();
    for (Scope reader = draft.scope().of(id); seen.add(requireNonNull(reader.id())); ) {
      Step step = reader.step();
      if (step == null
          || step.from().size() != 1
          || step.from().get(0).output().equals(Output.REJECT)) {
        return null;
      }
      Link link = step.from().get(0);
      Scope source = reader.of(link.component());
      Schemas own = of(draft, link.component());
      Schemas stated = own != null && own.slot.name().equals(WHOLE) ? own : null;
      ComponentType type = source.type();
      if (type == null
          || !type.role().hasInput()
          || (stated != null && stated.slot.data() != null)) {
        return stated;
      } else if (!source.output(link.output()).equals(source.input())) {
        return null;
      }
      reader = source;
    }
    return null;
  }

  /** Opens the editor of a component's own schema, or else of the one that feeds it. */
  public static void edit(OpenJob job, String id) {
    JobDraft draft = new JobDraft(job, id);
    Schemas own = of(draft, id);
    Schemas schemas = own != null ? own : feeding(draft, id);
    if (schemas != null) {
      schemas.edit();
    } else {
      SchemaDialog.view("Input of " + id, Plain.map(YamlWriter.toData(draft.scope().input())));
    }
    draft.close();
  }

  /** Offers the columns that one end of a new link has, and the other needs. */
  public static void linkDrawn(OpenJob job, Edge link) {
    JobDraft draft = new JobDraft(job, link.target());
    ComponentType type = draft.scope().type();
    if (type != null && link.kind() == Wire.Type.ROW) {
      Schemas own = of(draft, link.target());
      Schemas upstream = feeding(draft, link.target());
      if (own != null && own.isMissing() && draft.scope().input().size() > 0) {
        if (Propagation.ask("Give " + link.target() + " the columns of " + link.source() + "?")) {
          own.sync();
        }
      } else if (upstream != null) {
        upstream.offerColumns(link.target(), type.inputColumns());
      }
    }
    draft.close();
  }

  String owner() {
    return requireNonNull(scope.id());
  }

  void edit() {
    draft.flushers().fire();
    if (!(slot.data() instanceof String name)) {
      editBuiltIn(Plain.map(slot.data()));
      return;
    }
    int choice =
        MessageDialog.open(
            MessageDialog.QUESTION,
            Ui.shell(),
            "Edit Schema",
            "The schema of "
                + owner()
                + " is '"
                + name
                + "' of the Repository, which other jobs may use too.",
            SWT.NONE,
            "View Schema",
            "Change to Built-In",
            "Update Repository",
            IDialogConstants.CANCEL_LABEL);
    if (choice == 0) {
      read(name, columns -> SchemaDialog.view("Schema " + name, columns));
    } else if (choice == 1) {
      read(name, this::editBuiltIn);
    } else if (choice == 2) {
      RepositorySchema.edit(draft.project(), name, draft.job());
    }
  }

  /** Takes the input's columns. */
  void sync() {
    Map<String, @Nullable Object> columns = Plain.map(YamlWriter.toData(scope.input()));
    apply(new SchemaChange(names(), columns, Map.of()), columns, Map.of());
  }

  void useRepository(String name) {
    read(name, columns -> apply(new SchemaChange(names(), columns, Map.of()), name, Map.of()));
  }

  void useBuiltIn() {
    if (slot.data() instanceof String name) {
      read(name, slot::set);
    } else if (slot.data() == null) {
      edit();
    }
  }

  private boolean isMissing() {
    return slot.data() == null && requireNonNull(scope.schemaSetting()).required();
  }

  private void offerColumns(String reader, Map<String, String> wanted) {
    Map<String, @Nullable Object> columns = new LinkedHashMap<>(wanted);
    names().forEach(columns::remove);
    if (!columns.isEmpty()
        && (slot.data() instanceof Map<?, ?> || isMissing())
        && Propagation.ask(
            reader
                + " needs "
                + (columns.size() == 1 ? "the column " : "the columns ")
                + Words.some(columns.keySet(), 6)
                + ". Add to the schema of "
                + owner()
                + "?")) {
      columns.putAll(Plain.map(slot.data()));
      apply(new SchemaChange(names(), columns, Map.of()), columns, Map.of());
    }
  }

  private List<String> names() {
    return slot.data() instanceof String ? scope.stated(slot.name()).names() : slot.names();
  }

  private void editBuiltIn(Map<String, @Nullable Object> columns) {
    SchemaSources sources = SchemaSources.forSetting(slot, scope);
    new SchemaDialog(
            "Schema of " + owner(),
            columns,
            sources,
            (change, close) -> {
              String name = sources.repositoryName();
              if (name != null) {
                RepositorySchema.create(
                    draft.project(),
                    name,
                    change.after(),
                    () -> {
                      close.run();
                      apply(change, name, sources.settings());
                    });
              } else if (apply(change, change.after(), sources.settings())) {
                close.run();
              }
            })
        .open();
  }

  /** Returns whether the job's text took the change. */
  private boolean apply(SchemaChange change, Object value, Map<String, String> settings) {
    CheckedJob before = requireNonNull(scope.checked());
    ComponentType type = requireNonNull(scope.type());
    Slot component = draft.component(owner());
    boolean own = slot.path().size() == component.path().size() + 1;
    String text = draft.text();
    boolean taken =
        draft.together(
            () -> {
              if (slot.data() instanceof Map<?, ?>) {
                slot.set(change.renamed(slot.data()));
                draft.endStage();
              }
              slot.set(value);
              if (own && component.data() != null) {
                component.set(change.fit(component.data(), scope));
                settings.forEach(
                    (key, guessed) -> component.setting(type.settings(), key).set(guessed));
              }
            });
    if (own && !draft.text().equals(text)) {
      Propagation.offer(
          draft.job(), before, Propagation.fromAllOutputs(before, owner(), change.renames()));
    }
    return taken;
  }

  private void read(String name, Consumer<Map<String, @Nullable Object>> then) {
    Project project = draft.project();
    Ui.background(
        "Cannot read the schema", () -> ProjectFiles.content(project, Project.SCHEMAS, name), then);
  }
}
