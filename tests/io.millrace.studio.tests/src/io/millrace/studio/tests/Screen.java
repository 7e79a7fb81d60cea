package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.ui;

import io.millrace.studio.ui.PageButton;
import io.millrace.studio.ui.Ui;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.CTabFolder;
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
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;

/** A user's eyes: finds what is on show in the active window, waiting for it if need be. */
final class Screen {
  private Screen() {}

  /** The visible controls of a type in the active window. For the UI thread. */
  static <C> Stream<C> all(Class<C> type) {
    return descendants(Display.getCurrent().getActiveShell())
        .filter(type::isInstance)
        .map(type::cast);
  }

  static <C> C find(Class<C> type, String what, Predicate<C> test) {
    return await(
        type.getSimpleName() + " " + what, () -> all(type).filter(test).findFirst().orElse(null));
  }

  /** Waits until a dialog with this title is the active window. */
  static Shell dialog(String title) {
    return find(Shell.class, title, shell -> shell.getText().equals(title));
  }

  static void awaitMainWindow() {
    await(
        "the main window",
        () -> Ui.window().getShell().equals(Display.getCurrent().getActiveShell()));
  }

  static Point button(String text) {
    return centre(
        find(
            Button.class,
            text,
            button -> button.isEnabled() && plain(button.getText()).equals(text)));
  }

  /** A text field, by the hint that it shows while it is empty. */
  static Point field(String hint) {
    return centre(find(Text.class, hint, field -> field.getMessage().equals(hint)));
  }

  /** A button of a tool bar, by its text or by how its tool tip starts. */
  static Point tool(String name) {
    return await(
        "the tool " + name,
        () ->
            all(ToolBar.class)
                .flatMap(bar -> Stream.of(bar.getItems()))
                .filter(
                    item ->
                        item.isEnabled()
                            && (item.getText().equals(name)
                                || String.valueOf(item.getToolTipText()).startsWith(name)))
                .map(item -> centre(item.getParent(), item.getBounds()))
                .findFirst()
                .orElse(null));
  }

  /** One of the buttons that choose between pages, such as Source. */
  static Point page(String title) {
    return centre(find(PageButton.class, title, button -> button.getText().equals(title)));
  }

  static Point tab(String title) {
    return await(
        "the tab " + title,
        () ->
            all(CTabFolder.class)
                .flatMap(folder -> Stream.of(folder.getItems()))
                .filter(item -> item.getText().startsWith(title))
                .map(item -> centre(item.getParent(), item.getBounds()))
                .findFirst()
                .orElse(null));
  }

  /** A line of a tree, which is scrolled into view. */
  static Point treeItem(String text) {
    TreeItem item =
        await(
            "the line " + text,
            () ->
                all(Tree.class)
                    .flatMap(tree -> lines(tree.getItems()))
                    .filter(line -> line.getText().equals(text))
                    .findFirst()
                    .orElse(null));
    Robot.onUi(() -> item.getParent().showItem(item));
    Point[] last = {null};
    // GTK may still be scrolling.
    return await(
        "the tree to stand still",
        () -> {
          Point before = last[0];
          last[0] = centre(item.getParent(), item.getBounds());
          return last[0].equals(before)
                  && item.getParent().getClientArea().intersects(item.getBounds())
              ? before
              : null;
        });
  }

  /** The cells of the visible table that has a column of this title. For the UI thread. */
  static List<List<String>> table(String column) {
    return all(Table.class)
        .filter(
            table -> Stream.of(table.getColumns()).anyMatch(own -> own.getText().equals(column)))
        .flatMap(table -> Stream.of(table.getItems()))
        .map(
            row ->
                IntStream.range(0, row.getParent().getColumnCount())
                    .mapToObj(row::getText)
                    .toList())
        .toList();
  }

  /** Waits until that table has so many rows, and returns them. */
  static List<List<String>> awaitRows(String column, int count) {
    return await(
        count + " rows under " + column,
        () -> table(column).size() == count ? table(column) : null);
  }

  /** The first cell of a row of that table. */
  static Point row(String column, int index) {
    Table table =
        find(
            Table.class,
            "with " + column,
            each ->
                each.getItemCount() > index
                    && Stream.of(each.getColumns()).anyMatch(own -> own.getText().equals(column)));
    return ui(() -> centre(table, table.getItem(index).getBounds(0)));
  }

  /** Opens a drop-down list, and picks an entry with the keys. */
  static void choose(Combo list, String entry) {
    Robot.click(ui(() -> list.toDisplay(list.getSize().x - 12, list.getSize().y / 2)));
    await("the list to open", list::getListVisible);
    Robot.press("Home" + " Down".repeat(ui(() -> list.indexOf(entry))) + " Return");
    await("the choice " + entry, () -> list.isDisposed() || list.getText().equals(entry));
  }

  /** Waits for a label or a link that holds this text. */
  static Control words(String part) {
    return find(Control.class, "that says " + part, control -> wordsOf(control).contains(part));
  }

  private static String wordsOf(Control control) {
    if (control instanceof Label label) {
      return label.getText();
    } else if (control instanceof CLabel label) {
      return String.valueOf(label.getText());
    } else if (control instanceof Text text) {
      return text.getText();
    }
    return control instanceof org.eclipse.swt.widgets.Link link ? link.getText() : "";
  }

  /** Right-clicks, and picks an entry by its underlined letters, such as "rm" for Row > Main. */
  static void contextMenu(Control owner, Point at, String letters) {
    Robot.rightClick(at);
    await("the context menu", () -> owner.getMenu().isVisible());
    for (int next = 0; next < letters.length(); next++) {
      Robot.pause(120);
      Robot.press(String.valueOf(letters.charAt(next)));
    }
    await("the menu to close", () -> !owner.getMenu().isVisible());
  }

  static Point centre(Control control) {
    return ui(() -> control.toDisplay(control.getSize().x / 2, control.getSize().y / 2));
  }

  /** The middle of a part of a control. For the UI thread. */
  static Point centre(Control control, Rectangle part) {
    return control.toDisplay(part.x + Math.min(part.width, 160) / 2, part.y + part.height / 2);
  }

  private static Stream<TreeItem> lines(TreeItem[] items) {
    return Stream.of(items)
        .flatMap(
            item ->
                Stream.concat(
                    Stream.of(item), item.getExpanded() ? lines(item.getItems()) : Stream.empty()));
  }

  private static Stream<Control> descendants(Control control) {
    if (control == null || !control.isVisible()) {
      return Stream.empty();
    }
    Stream<Control> children =
        control instanceof Composite parent ? Stream.of(parent.getChildren()) : Stream.empty();
    return Stream.concat(Stream.of(control), children.flatMap(Screen::descendants));
  }

  private static String plain(String label) {
    return label.replace("&", "");
  }
}
