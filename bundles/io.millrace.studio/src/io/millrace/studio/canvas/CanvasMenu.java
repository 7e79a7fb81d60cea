package io.millrace.studio.canvas;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.model.job.Wire;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.LinkRules;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.run.PreviewView;
import io.millrace.studio.ui.Ui;
import java.util.List;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Event;

/** The canvas's context menu. */
final class CanvasMenu {
  private final JobCanvas canvas;
  private final OpenJob job;
  private Spot at = new Spot(0, 0);

  CanvasMenu(JobCanvas canvas, OpenJob job) {
    this.canvas = canvas;
    this.job = job;
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(this::fill);
    canvas.setMenu(menu.createContextMenu(canvas));
    canvas.addListener(SWT.MenuDetect, this::aim);
  }

  private void aim(Event event) {
    canvas.mouse().cancel();
    if (event.detail == SWT.MENU_KEYBOARD) {
      at = canvas.freeSpot();
      return;
    }
    Point point = canvas.toControl(event.x, event.y);
    at = canvas.viewport().toDiagram(point.x, point.y);
    Item item = canvas.scene().itemAt(at);
    if (item == null || !canvas.isSelected(item)) {
      canvas.select(item == null ? List.of() : List.of(item));
    }
  }

  private void fill(IMenuManager menu) {
    Designer designer = canvas.designer();
    Item only = canvas.onlySelected().orElse(null);
    if (only instanceof Item.Component component) {
      fillComponent(menu, canvas.diagram().node(component.id()));
    } else if (only instanceof Edge edge && edge.kind().carriesRows()) {
      menu.add(Ui.action("&Preview Data\tEnter", () -> canvas.open(edge)));
    } else if (only instanceof Item.NoteAt) {
      menu.add(Ui.action("&Edit\tF2", () -> canvas.open(only)));
    }
    List<String> ids = canvas.selectedIds();
    if (ids.size() > 1) {
      menu.add(Ui.action("&Link in This Order\tCtrl+L", designer::linkSelection));
    }
    if (!ids.isEmpty()) {
      boolean active = ids.stream().anyMatch(id -> canvas.diagram().node(id).active());
      menu.add(
          Ui.action((active ? "Deacti&vate" : "Acti&vate") + "\tCtrl+D", designer::toggleActive));
    }
    menu.add(new Separator());
    if (canvas.selection().isEmpty()) {
      menu.add(Ui.action("Add &Component…", () -> canvas.quickAdd(at, "")));
      menu.add(Ui.action("Add &Note", () -> designer.addNote(at)));
      menu.add(Ui.action("&Paste\tCtrl+V", () -> designer.paste(at)));
      menu.add(new Separator());
      menu.add(Ui.action("&Arrange Automatically", designer::arrange));
      menu.add(Ui.action("Show the &Whole Job\tCtrl+9", canvas.viewport()::fit));
      return;
    }
    if (!(only instanceof Edge)) {
      menu.add(Ui.action("C&ut\tCtrl+X", canvas::cut));
      menu.add(Ui.action("&Copy\tCtrl+C", canvas::copy));
    }
    menu.add(Ui.action("&Delete\tDel", designer::delete));
  }

  private void fillComponent(IMenuManager menu, Node node) {
    Link main = new Link(node.id(), Output.MAIN);
    MenuManager row = new MenuManager("&Row");
    MenuManager preview = new MenuManager("&Preview Data");
    for (String output : node.outputs()) {
      Link source = new Link(node.id(), output);
      String name =
          output.equals(Output.MAIN) ? "&Main" : output.equals(Output.REJECT) ? "&Reject" : output;
      row.add(linkAction(name, Wire.Type.ROW, source));
      if (!node.regularOutputs().isEmpty()) {
        preview.add(Ui.action(name, () -> PreviewView.preview(job, source)));
      }
    }
    if (!node.regularOutputs().isEmpty()) {
      Link source =
          node.outputs().contains(Output.MAIN)
              ? main
              : LinkRules.nextOutput(canvas.diagram(), node);
      row.add(linkAction("&Lookup", Wire.Type.LOOKUP, source));
    }
    menu.add(row);

    MenuManager trigger = new MenuManager("&Trigger");
    trigger.add(linkAction("On Subjob &OK", Wire.Type.AFTER, main));
    trigger.add(linkAction("On Subjob &Error", Wire.Type.ON_ERROR, main));
    Link alone = new Link(node.id(), Wire.COMPONENT);
    trigger.add(linkAction("On &Component OK", Wire.Type.AFTER, alone));
    trigger.add(linkAction("On Co&mponent Error", Wire.Type.ON_ERROR, alone));
    if (node.outputs().contains(Output.MAIN)) {
      trigger.add(linkAction("&For Each Row (Iterate)", Wire.Type.FOR_EACH, main));
    }
    trigger.add(new Separator());
    trigger.add(Ui.action("Run This Only &If…", () -> askCondition(node)));
    menu.add(trigger);

    menu.add(new Separator());
    menu.add(Ui.action("&Settings\tEnter", () -> canvas.open(node.item())));
    Studio.extensions().forEach(extension -> extension.fillComponentMenu(menu, job, node.id()));
    menu.add(preview);
    menu.add(Ui.action("Show in S&ource", () -> canvas.designer().showSource(node.id())));
    menu.add(new Separator());
    menu.add(Ui.action("Re&name\tF2", () -> canvas.editInPlace(node.item())));
  }

  private Action linkAction(String name, Wire.Type kind, Link source) {
    return Ui.action(name, () -> canvas.mouse().startLink(kind, source));
  }

  private void askCondition(Node node) {
    InputDialog dialog =
        new InputDialog(
            canvas.getShell(),
            "Run Only If",
            "The subjob of "
                + node.id()
                + " runs only if this Java condition is true, such as globals.orders.NB_LINE > 0. Leave it empty to always run.",
            requireNonNullElse(node.condition(), ""),
            null);
    if (dialog.open() == Window.OK) {
      canvas
          .designer()
          .set(node.id(), "when", dialog.getValue().isBlank() ? null : dialog.getValue());
    }
  }
}
