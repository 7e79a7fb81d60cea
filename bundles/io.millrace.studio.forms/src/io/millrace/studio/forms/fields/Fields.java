package io.millrace.studio.forms.fields;

import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.studio.forms.connection.ConnectionRef;
import io.millrace.studio.forms.connection.TableDialog;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.grid.ChoiceMenu;
import io.millrace.studio.forms.schema.SchemaField;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** Chooses the field for a setting, by its shape and its editor. */
public final class Fields {
  private Fields() {}

  static Field create(Composite parent, Row row) {
    Slot slot = row.slot();
    SettingInfo setting = row.setting();
    if (setting.shape() instanceof Shape.Columns) {
      return new SchemaField(parent, slot, setting);
    } else if (setting.shape() instanceof Shape.Nested nested) {
      if (nested.type().repository() != null) {
        return new RepositoryField(parent, slot, setting, nested.type());
      }
      return setting.nullable() ? presence(parent, slot) : heading(parent, row);
    } else if (setting.editor() == Editor.PARENT_PATHS) {
      return new MappingField(parent, slot);
    } else if (setting.editor() == Editor.ROWS) {
      return new TableField(parent, () -> new InlineRowsSheet(slot));
    } else if (setting.isCollection()) {
      return new TableField(parent, () -> new CollectionSheet(slot, setting));
    }
    Supplier<Cell> cell = () -> Cells.ofSetting(slot, setting);
    return switch (cell.get().mode()) {
      case CHECK -> check(parent, cell);
      case CHOICE -> choice(parent, cell);
      default -> text(parent, row, cell);
    };
  }

  /** Only the label, above the lines of a record. */
  static Field heading(Composite parent, Row row) {
    Label nothing = new Label(parent, SWT.NONE);

    return Field.of(nothing, () -> nothing.setToolTipText(row.setting().help()));
  }

  /** A drop-down list. It also lists a value that is none of the choices, such as a macro. */
  public static Field choice(Composite parent, Supplier<Cell> cell) {
    Combo combo = new Combo(parent, SWT.READ_ONLY);
    List<String> values = new ArrayList<>();
    Runnable refresh =
        () -> {
          Cell now = cell.get();
          values.clear();
          values.addAll(now.choices());
          int index = values.indexOf(now.text());
          if (index < 0) {
            index = values.stream().map(Names::fold).toList().indexOf(Names.fold(now.text()));
          }
          if (index < 0) {
            values.add(0, now.text());
          }
          String[] captions = values.stream().map(now::caption).toArray(String[]::new);
          if (!Arrays.equals(captions, combo.getItems())) {
            combo.setItems(captions);
          }
          combo.select(Math.max(0, index));
        };
    combo.addListener(
        SWT.Selection,
        event -> {
          if (combo.getSelectionIndex() >= 0) {
            String chosen = values.get(combo.getSelectionIndex());
            // Later, because the choice may open a dialog, and the list still has the mouse.
            Ui.later(combo, () -> cell.get().set(chosen));
          }
        });
    // Scrolling the form past a list must not change its value.
    combo.addListener(SWT.MouseVerticalWheel, event -> event.doit = false);
    offerParameters(combo, cell);
    return Field.of(combo, refresh);
  }

  /** A composite of so many controls side by side. */
  public static Composite line(Composite parent, int controls) {
    Composite line = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(controls).spacing(6, 0).applyTo(line);
    return line;
  }

  public static Button button(Composite parent, String text, Runnable work) {
    Button button = Look.styled(new Button(parent, SWT.PUSH), "push");
    button.setText(text);
    button.setLayoutData(new GridData(SWT.BEGINNING, SWT.CENTER, false, false));
    button.addListener(SWT.Selection, event -> work.run());
    return button;
  }

  private static Field check(Composite parent, Supplier<Cell> cell) {
    Button box = new Button(parent, SWT.CHECK);
    box.addListener(SWT.Selection, event -> cell.get().set(String.valueOf(box.getSelection())));
    offerParameters(box, cell);
    return Field.of(
        box,
        () -> {
          Cell now = cell.get();
          boolean plain = now.isChecked() || now.text().equalsIgnoreCase("false");
          box.setText(plain ? "" : Words.literal(now.text()));
          box.setGrayed(!plain);
          box.setSelection(now.isChecked() || !plain);
        });
  }

  private static Field presence(Composite parent, Slot slot) {
    return check(
        parent,
        () ->
            Cell.check(
                String.valueOf(slot.data() != null),
                on -> slot.set(Boolean.parseBoolean(on) ? Map.of() : null)));
  }

  private static Field text(Composite parent, Row row, Supplier<Cell> cell) {
    Editor editor = row.setting().editor();
    boolean tall =
        EnumSet.of(Editor.TEXT, Editor.SQL, Editor.STATEMENTS).contains(editor)
            || cell.get().text().contains("\n");
    TextField field = new TextField(parent, cell, tall);
    if (editor == Editor.PATH) {
      field.addButton("Choose a file", () -> PathChooser.choose(row.slot(), cell.get()));
    } else if (editor == Editor.TABLE && ConnectionRef.beside(row.slot()) != null) {
      field.addButton("Browse the tables", () -> TableDialog.chooseFor(row.slot()));
    } else if (Cells.hasChoices(row.setting())) {
      field.addList();
    }
    return field;
  }

  /** Where nothing can be typed, Ctrl+Space lists the context's parameters. */
  private static void offerParameters(Control control, Supplier<Cell> cell) {
    control.addListener(
        SWT.KeyDown,
        event -> {
          Cell now = cell.get();
          Draft draft = now.draft();
          if (event.keyCode == SWT.SPACE && (event.stateMask & SWT.CTRL) != 0 && draft != null) {
            event.doit = false;
            List<String> macros =
                draft.scope().parameters().stream().map(own -> "${" + own.name() + "}").toList();
            ChoiceMenu.open(control, Cell.choice(now.text(), macros, now::set), control::redraw);
          }
        });
  }
}
