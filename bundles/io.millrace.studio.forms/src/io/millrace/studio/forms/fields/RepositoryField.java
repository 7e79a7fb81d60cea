package io.millrace.studio.forms.fields;

import static java.util.Objects.requireNonNull;

import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.project.Project;
import io.millrace.studio.Studio;
import io.millrace.studio.forms.connection.ConnectionWizard;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Chooses between a record that is written in the job, and one of the project's files. */
final class RepositoryField implements Field {
  private static final String NONE = "";
  private static final String BUILT_IN = ".";

  private final Slot slot;
  private final SettingInfo setting;
  private final RecordType type;
  private final Composite line;
  private final Field list;
  private final Button edit;

  RepositoryField(Composite parent, Slot slot, SettingInfo setting, RecordType type) {
    this.slot = slot;
    this.setting = setting;
    this.type = type;
    line = Fields.line(parent, 3);
    list = Fields.choice(line, this::cell);
    Layouts.wide(list.control());
    edit = Fields.button(line, "Edit…", this::edit);
    if (hasWizard()) {
      Fields.button(line, "New…", this::create)
          .setToolTipText("Add one to the Repository, starting from what is entered here");
    }
  }

  @Override
  public Control control() {
    return line;
  }

  @Override
  public void refresh() {
    list.refresh();
    Layouts.show(edit, slot.data() instanceof String);
  }

  private Cell cell() {
    List<String> choices = new ArrayList<>(setting.nullable() ? List.of(NONE) : List.of());
    choices.add(BUILT_IN);
    choices.addAll(ProjectFiles.names(slot.draft().project(), folder()));
    Object data = slot.data();
    String unset = setting.nullable() ? NONE : BUILT_IN;
    String current = data instanceof String name ? name : data == null ? unset : BUILT_IN;
    return Cell.choice(current, choices, this::choose)
        .captioned(
            choice ->
                switch (choice) {
                  case NONE -> "None";
                  case BUILT_IN -> "Built-In";
                  default -> "Repository: " + choice;
                });
  }

  private boolean choose(String choice) {
    if (!choice.equals(BUILT_IN)) {
      return slot.set(choice.equals(NONE) ? null : choice);
    } else if (slot.data() instanceof String name) {
      Project project = slot.draft().project();
      Ui.background(
          () -> ProjectFiles.content(project, folder(), name),
          slot::set,
          gone -> slot.set(Map.of()));
      return true;
    }
    return slot.data() != null || slot.set(Map.of());
  }

  private boolean hasWizard() {
    return folder().equals(Project.CONNECTIONS);
  }

  private void edit() {
    Project project = slot.draft().project();
    if (hasWizard()) {
      ConnectionWizard.edit(project, slot.text());
    } else if (ProjectFiles.names(project, folder()).contains(slot.text())) {
      Studio.open(project.file(folder(), slot.text()));
    }
  }

  private void create() {
    slot.draft().flushers().fire();
    ConnectionWizard.create(slot.draft().project(), type, Plain.map(slot.data()), slot::set);
  }

  private String folder() {
    return requireNonNull(type.repository());
  }
}
