package io.millrace.studio.forms.schema;

import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.project.Project;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.Field;
import io.millrace.studio.forms.fields.Fields;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.ui.Layouts;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** A component's schema: built in or from the Repository, and the ways to change it. */
public final class SchemaField implements Field {
  private static final String UNSET = "";
  private static final String BUILT_IN = ".";

  private final Slot slot;
  private final SettingInfo setting;
  private final Composite line;
  private final Field list;
  private final Button sync;

  public SchemaField(Composite parent, Slot slot, SettingInfo setting) {
    this.slot = slot;
    this.setting = setting;
    line = Fields.line(parent, 3);
    list = Fields.choice(line, this::cell);
    Layouts.wide(list.control());
    Fields.button(line, "Edit Schema…", () -> schemas().edit());
    sync = Fields.button(line, "Sync Columns", () -> schemas().sync());
    sync.setToolTipText("Take the columns of the input");
  }

  /** Such as "3 columns: id, name, city". */
  static String summary(List<String> names) {
    return Words.count(names.size(), "column") + ": " + Words.some(names, 5);
  }

  @Override
  public Control control() {
    return line;
  }

  @Override
  public void refresh() {
    list.refresh();
    Layouts.show(sync, isMain() && slot.draft().scope().input().size() > 0);
  }

  @Override
  public @Nullable String note() {
    List<String> names =
        slot.data() instanceof String
            ? slot.draft().scope().stated(slot.name()).names()
            : slot.names();
    return names.isEmpty() ? null : summary(names);
  }

  /** A second schema holds further columns, which have nothing to do with the input's. */
  private boolean isMain() {
    return setting.equals(slot.draft().scope().schemaSetting());
  }

  private Schemas schemas() {
    return new Schemas((JobDraft) slot.draft(), slot);
  }

  private Cell cell() {
    List<String> choices = new ArrayList<>(setting.nullable() ? List.of(UNSET) : List.of());
    choices.add(BUILT_IN);
    choices.addAll(ProjectFiles.names(slot.draft().project(), Project.SCHEMAS));
    Object data = slot.data();
    String unset = setting.nullable() ? UNSET : BUILT_IN;
    return Cell.choice(
            data instanceof String name ? name : data == null ? unset : BUILT_IN,
            choices,
            this::choose)
        .captioned(
            choice ->
                switch (choice) {
                  case UNSET -> isMain() ? "Automatic" : "None";
                  case BUILT_IN -> "Built-In";
                  default -> "Repository: " + choice;
                });
  }

  private boolean choose(String choice) {
    switch (choice) {
      case UNSET -> slot.set(null);
      case BUILT_IN -> schemas().useBuiltIn();
      default -> schemas().useRepository(choice);
    }
    if (!line.isDisposed()) {
      refresh();
    }
    return true;
  }
}
