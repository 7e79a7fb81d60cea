package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.onUi;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static io.millrace.studio.tests.Robot.ui;

import io.millrace.studio.Studio;
import io.millrace.studio.app.DesignPerspective;
import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.forms.grid.Scrolling;
import io.millrace.studio.forms.grid.Sheet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;

/** Finds and uses the fields and tables of the forms, as a user would. */
final class Forms {
  private Forms() {}

  /** Brings the Component view to the front, where a run leaves the Run view. */
  static void showView() {
    onUi(() -> Studio.showView(DesignPerspective.COMPONENT_VIEW));
  }

  /** Selects a component on the canvas, and waits for its settings. */
  static void select(Bench bench, String id) {
    showView();
    click(bench.component(id));
    Screen.find(Label.class, "that names " + id, label -> label.getText().equals(id));
  }

  /** The widget of a type that stands beside a label, scrolled into view. */
  static <C extends Control> C field(String label, Class<C> type) {
    C found =
        await(
            type.getSimpleName() + " beside " + label,
            () ->
                Screen.all(Label.class)
                    .filter(each -> each.getText().equals(label))
                    .flatMap(each -> within(following(each), type))
                    .findFirst()
                    .orElse(null));
    onUi(() -> Scrolling.reveal(found, new Rectangle(0, 0, 1, Math.min(found.getSize().y, 40))));
    return found;
  }

  /** Types over a field's text. The text ends with a line break if it is to be entered. */
  static void fill(String label, String text) {
    click(Screen.centre(field(label, Text.class)));
    press("ctrl+a");
    type(text);
  }

  static void choose(String label, String entry) {
    Screen.choose(field(label, Combo.class), entry);
  }

  static void toggle(String label) {
    Button box = field(label, Button.class);
    click(ui(() -> box.toDisplay(9, box.getSize().y / 2)));
  }

  /** The table that has a column of this title. */
  static Grid grid(String heading) {
    return Screen.find(Grid.class, "with " + heading, grid -> column(grid, heading) >= 0);
  }

  /** The table of the Map editor under this title: row, vars, a lookup or an output. */
  static Grid mapTable(String title) {
    return await(
        "the table " + title,
        () ->
            Screen.all(Label.class)
                .filter(label -> label.getText().equals(title))
                .flatMap(label -> within(label.getParent().getParent(), Grid.class))
                .findFirst()
                .orElse(null));
  }

  /** A cell, scrolled into view. The row after the last is the one for adding. */
  static Point cell(Grid grid, int row, String heading) {
    await(
        "row " + row + " under " + heading, () -> row < grid.rows() && column(grid, heading) >= 0);
    onUi(() -> Scrolling.reveal(grid, grid.cellBounds(row, 0)));
    return ui(() -> Screen.centre(grid, grid.cellBounds(row, column(grid, heading))));
  }

  /** Clicks a cell and types. A tab goes on to the next cell, and a line break ends. */
  static void fill(Grid grid, int row, String heading, String text) {
    click(cell(grid, row, heading));
    type(text);
  }

  /** The texts under a heading. For the UI thread. */
  static List<String> texts(Grid grid, String heading) {
    return IntStream.range(0, grid.sheet().size())
        .mapToObj(row -> grid.sheet().cell(row, column(grid, heading)).text())
        .toList();
  }

  /** Clicks a button of the dialog of this title, and waits until the dialog has gone. */
  static void answer(String title, String button) {
    Shell dialog = Screen.dialog(title);
    click(Screen.button(button));
    await(title + " to close", dialog::isDisposed);
  }

  /** Presses Ctrl+Space, and returns what the list offers. */
  static List<String> complete() {
    press("ctrl+space");
    return await(
        "the proposals",
        () ->
            Stream.of(Display.getCurrent().getShells())
                .filter(shell -> (shell.getStyle() & SWT.ON_TOP) != 0)
                .flatMap(shell -> within(shell, Table.class))
                .map(table -> Stream.of(table.getItems()).map(TableItem::getText).toList())
                .findFirst()
                .orElse(null));
  }

  private static int column(Grid grid, String heading) {
    return grid.sheet().headings().stream().map(Sheet.Heading::title).toList().indexOf(heading);
  }

  private static Control following(Control control) {
    List<Control> siblings = List.of(control.getParent().getChildren());
    return siblings.get(Math.min(siblings.indexOf(control) + 1, siblings.size() - 1));
  }

  private static <C> Stream<C> within(Control control, Class<C> type) {
    if (!control.isVisible()) {
      return Stream.empty();
    } else if (type.isInstance(control)) {
      return Stream.of(type.cast(control));
    }
    return control instanceof Composite parent
        ? Stream.of(parent.getChildren()).flatMap(child -> within(child, type))
        : Stream.empty();
  }
}
