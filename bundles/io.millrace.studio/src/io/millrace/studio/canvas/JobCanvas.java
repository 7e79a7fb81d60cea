package io.millrace.studio.canvas;

import io.millrace.studio.OpenJob;
import io.millrace.studio.diagram.AutoLayout;
import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.run.JobRun;
import io.millrace.studio.run.PreviewView;
import io.millrace.studio.run.Runs;
import io.millrace.studio.ui.Look;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/**
 * Shows a job's latest diagram and holds the selection. The workbench's Cut, Copy, Paste and Select
 * All find the public methods of those names by themselves.
 */
public final class JobCanvas extends Canvas {
  private final OpenJob job;
  private final Viewport viewport;
  private final Designer designer;
  private final Mouse mouse;
  private final Feedback feedback = new Feedback();
  private final Set<Item> selection = new LinkedHashSet<>();
  private Scene scene = new Scene(Diagram.EMPTY);
  private boolean introduced;

  public JobCanvas(Composite parent, OpenJob job) {
    super(parent, SWT.H_SCROLL | SWT.V_SCROLL | SWT.NO_BACKGROUND | SWT.DOUBLE_BUFFERED);
    this.job = job;
    viewport = new Viewport(this);
    designer = new Designer(this, job);
    mouse = new Mouse(this);
    new Keys(this);
    new CanvasMenu(this, job);
    new Drops(this, job);
    addListener(SWT.Paint, event -> new Painter(this, event.gc, event.getBounds()).paint());
    getAccessible()
        .addAccessibleListener(
            AccessibleListener.getNameAdapter(
                event -> event.result = "Job canvas " + String.join(", ", selectedIds())));
    job.listeners().add(this, this::follow);
    job.edits().add(this, mouse::cancel);
    Runs.listeners().add(this, this::redraw);
    Look.follow(this, this::redraw);
  }

  /** The canvas's keys, in words. */
  public static String keys() {
    return Keys.HELP;
  }

  public Diagram diagram() {
    return scene.diagram();
  }

  public Viewport viewport() {
    return viewport;
  }

  public Designer designer() {
    return designer;
  }

  public Set<Item> selection() {
    return Collections.unmodifiableSet(selection);
  }

  /** The selected components, in the order in which they were selected. */
  public List<String> selectedIds() {
    return selection.stream()
        .filter(Item.Component.class::isInstance)
        .map(item -> ((Item.Component) item).id())
        .toList();
  }

  public void select(Collection<? extends Item> items) {
    List<Item> wanted = List.copyOf(items);
    selection.clear();
    wanted.stream().filter(diagram()::has).forEach(selection::add);
    redraw();
    job.select(selectedIds().size() == 1 ? selectedIds().get(0) : null);
  }

  public void selectAll() {
    select(scene.itemsIn(scene.extent()));
  }

  public void cut() {
    designer.copy();
    designer.delete();
  }

  public void copy() {
    designer.copy();
  }

  public void paste() {
    designer.paste(freeSpot());
  }

  /** The middle of a place for a new component: where the user last clicked, if that is free. */
  public Spot freeSpot() {
    Rectangle visible = viewport.toDiagram(getClientArea());
    Spot clicked = mouse.lastClick();
    List<String> selected = selectedIds();
    Spot spot = new Spot(visible.x + 96, visible.y + 96);
    if (clicked != null && visible.contains(clicked.x(), clicked.y())) {
      spot = clicked;
    } else if (!selected.isEmpty()) {
      spot = diagram().spot(selected.get(selected.size() - 1)).plus(Node.SIZE / 2, Node.SIZE / 2);
    }
    while (!scene
        .itemsIn(Scene.grown(new Rectangle(spot.x(), spot.y(), 1, 1), Node.SIZE + 16))
        .isEmpty()) {
      spot = spot.plus(AutoLayout.COLUMN, 0);
    }
    return spot;
  }

  /** The figures on a link from the job's latest run: its rows, and their rate. */
  public List<String> counts(Edge edge) {
    JobRun run = Runs.latest(job.file());
    return run == null || !edge.kind().carriesRows()
        ? List.of()
        : run.report().describe(edge.source());
  }

  /** What is wrong with a component, or else what stopped it in the latest run. */
  List<String> problems(Node node) {
    JobRun run = Runs.latest(job.file());
    List<String> problems = job.problems(node.id());
    return run == null || !problems.isEmpty() ? problems : run.report().failures(node.id());
  }

  Scene scene() {
    return scene;
  }

  Feedback feedback() {
    return feedback;
  }

  Mouse mouse() {
    return mouse;
  }

  boolean isReady() {
    return job.checked() != null && diagram().unreadable() == null;
  }

  boolean isSelected(Item item) {
    return selection.contains(item);
  }

  Optional<Item> onlySelected() {
    return selection.size() == 1 ? selection.stream().findFirst() : Optional.empty();
  }

  void toggle(Item item) {
    List<Item> items = new ArrayList<>(selection);
    if (!items.remove(item)) {
      items.add(item);
    }
    select(items);
  }

  void reveal(Item item) {
    if (diagram().has(item)) {
      viewport.reveal(Scene.grown(scene.bounds(item), 16));
    }
  }

  void redraw(Item item) {
    redrawArea(scene.footprint(Set.of(item)));
  }

  /** Shows a diagram in which only these items have moved or grown. */
  void rearrange(Diagram moved, Set<Item> items) {
    Scene before = scene;
    scene = scene.rearranged(moved);
    scene.differences(before, items).forEach(this::redrawArea);
  }

  void open(Item item) {
    if (item instanceof Item.Component component) {
      designer.open(component.id());
    } else if (item instanceof Edge edge && edge.kind().carriesRows()) {
      PreviewView.preview(job, edge.source());
    } else {
      editInPlace(item);
    }
  }

  void editInPlace(Item item) {
    reveal(item);
    Rectangle bounds = scene.bounds(item);
    if (item instanceof Item.Component component) {
      Rectangle label =
          viewport.toCanvas(new Rectangle(bounds.x, bounds.y + Node.SIZE + 2, bounds.width, 1));
      new InPlaceText(
          this,
          label,
          component.id(),
          false,
          typed -> designer.rename(component.id(), typed.strip()));
    } else if (item instanceof Item.NoteAt note) {
      String text = diagram().notes().get(note.index()).text();
      new InPlaceText(
          this,
          viewport.toCanvas(bounds),
          text,
          true,
          typed -> designer.setNoteText(note.index(), typed));
    }
  }

  void quickAdd(Spot at, String typed) {
    if (isReady()) {
      new QuickAdd(this, at, type -> true, type -> designer.add(type, at, null)).open(typed);
    }
  }

  void escape() {
    if (mouse.isBusy()) {
      mouse.cancel();
    } else {
      select(List.of());
    }
  }

  void gestureEnded() {
    follow();
    redraw();
  }

  private void redrawArea(Rectangle area) {
    Rectangle pixels = Scene.grown(viewport.toCanvas(area), 2);
    redraw(pixels.x, pixels.y, pixels.width, pixels.height, false);
  }

  /** Takes over the job's diagram, unless the one on show is newer or is being dragged about. */
  private void follow() {
    if (mouse.isBusy() || !job.isCurrent()) {
      return;
    }
    if (!job.diagram().equals(diagram())) {
      scene = new Scene(job.diagram());
      selection.removeIf(item -> !diagram().has(item));
    }
    viewport.setExtent(scene.extent());
    if (!introduced) {
      introduced = true;
      viewport.introduce();
    }
    String wanted = job.selected();
    if (wanted != null && !selectedIds().equals(List.of(wanted))) {
      select(List.of(new Item.Component(wanted)));
      reveal(new Item.Component(wanted));
    }
    redraw();
  }
}
