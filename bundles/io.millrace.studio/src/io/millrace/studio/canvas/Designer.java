package io.millrace.studio.canvas;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.diagram.AutoLayout;
import io.millrace.studio.diagram.Clipping;
import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.DiagramEdits;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.LinkRules;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Note;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.ui.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Carries out the canvas's gestures, each as one edit of the job's text. */
public final class Designer {
  private final JobCanvas canvas;
  private final OpenJob job;

  Designer(JobCanvas canvas, OpenJob job) {
    this.canvas = canvas;
    this.job = job;
  }

  /** Adds a component around a point, and into a link's flow if one is given. */
  public void add(ComponentType type, Spot centre, @Nullable Edge into) {
    Spot at = corner(centre);
    add(
        type.name(),
        type,
        Map.of(),
        at,
        (edits, id) -> into == null ? edits : edits.insert(job.diagram(), id, at, into));
  }

  void addConfigured(ComponentType type, String name, Map<String, ?> settings, Spot centre) {
    add(name, type, settings, corner(centre), (edits, id) -> edits);
  }

  /** Adds a component at the loose end of a link. */
  void addLinked(ComponentType type, Spot end, Wire.Type kind, Link source) {
    Spot centre = kind.carriesRows() ? end.plus(Node.SIZE / 2, 0) : end.plus(0, Node.SIZE / 2);
    add(
        type.name(),
        type,
        Map.of(),
        corner(centre),
        (edits, id) -> edits.link(new Edge(kind, source, id)));
  }

  void link(Edge edge) {
    change(edits -> edits.link(edge), () -> drawn(edge));
  }

  /** Links each selected component to the next: by rows where it can, or else by a trigger. */
  void linkSelection() {
    List<String> ids = canvas.selectedIds();
    for (int next = 1; next < ids.size(); next++) {
      String from = ids.get(next - 1);
      String to = ids.get(next);
      job.whenCurrent(() -> LinkRules.between(job.diagram(), from, to).ifPresent(this::link));
    }
  }

  /** Puts a component that was dragged onto a link into that link's flow. */
  void insert(String id, Edge into) {
    Diagram shown = canvas.diagram();
    change(
        edits -> edits.place(shown).insert(shown, id, shown.spot(id), into), () -> linksInto(id));
  }

  /** Writes down where everything on the canvas now lies. */
  void keepArrangement() {
    Diagram shown = canvas.diagram();
    rearrange(stated -> shown);
  }

  /** Moves from where the text has the items, since the canvas may lag behind quick key presses. */
  void nudge(Set<Item> items, int dx, int dy) {
    rearrange(stated -> stated.moved(items, dx, dy));
  }

  private void rearrange(UnaryOperator<Diagram> arrangement) {
    change(
        edits -> {
          Diagram stated = job.diagram();
          Diagram shown = arrangement.apply(stated);
          DiagramEdits placed = shown.spots().equals(stated.spots()) ? edits : edits.place(shown);
          for (int index = 0;
              index < Math.min(shown.notes().size(), stated.notes().size());
              index++) {
            if (!shown.notes().get(index).equals(stated.notes().get(index))) {
              placed = placed.setNote(index, shown.notes().get(index));
            }
          }
          return placed;
        },
        () -> {});
  }

  public void arrange() {
    job.whenCurrent(
        () -> {
          Diagram diagram = job.diagram();
          Ui.background(
              "Cannot arrange the job",
              () -> diagram.withSpots(AutoLayout.all(diagram)),
              arranged -> change(edits -> edits.place(arranged), () -> {}));
        });
  }

  void delete() {
    Set<Item> items = Set.copyOf(canvas.selection());
    if (!items.isEmpty()) {
      canvas.select(List.of());
      change(edits -> edits.delete(items), () -> {});
    }
  }

  void copy() {
    Set<Item> items = Set.copyOf(canvas.selection());
    change(
        edits -> {
          Ui.copy(Clipping.of(edits.text(), job.diagram(), items));
          return edits;
        },
        () -> {});
  }

  void paste(Spot centre) {
    String clipping = Ui.pasted();
    List<Item> pasted = new ArrayList<>();
    change(
        edits -> {
          Clipping.Pasted result =
              Clipping.paste(clipping, job.file(), edits.text(), job.diagram(), corner(centre));
          pasted.addAll(result.items());
          return new DiagramEdits(result.text());
        },
        () -> canvas.select(pasted));
  }

  void toggleActive() {
    List<String> ids = canvas.selectedIds();
    boolean activate = ids.stream().noneMatch(id -> canvas.diagram().node(id).active());
    change(edits -> edits.setActive(ids, activate), () -> {});
  }

  void set(String id, String key, @Nullable String value) {
    change(edits -> edits.set(id, key, value), () -> {});
  }

  void rename(String id, String newId) {
    if (!newId.isEmpty() && !newId.equals(id)) {
      change(edits -> edits.rename(id, newId), () -> job.select(newId));
    }
  }

  void addNote(Spot at) {
    change(
        edits -> edits.addNote(new Note("Note", at.snapped(), Note.WIDTH, Note.HEIGHT)),
        () -> canvas.editInPlace(new Item.NoteAt(job.diagram().notes().size() - 1)));
  }

  void setNoteText(int index, String text) {
    change(
        edits -> edits.setNote(index, job.diagram().notes().get(index).withText(text)), () -> {});
  }

  void open(String id) {
    job.select(id);
    if (Studio.extensions().stream().noneMatch(extension -> extension.open(job, id))) {
      showSource(id);
    }
  }

  void showSource(String id) {
    JobComponent component = requireNonNull(job.checked()).job().components().get(id);
    if (component != null) {
      Studio.open(component.position());
    }
  }

  private void add(
      String name,
      ComponentType type,
      Map<String, ?> settings,
      Spot at,
      BiFunction<DiagramEdits, String, DiagramEdits> wire) {
    AtomicReference<String> id = new AtomicReference<>("");
    change(
        edits -> {
          String free = DiagramEdits.newId(name, job.diagram());
          id.set(free);
          return wire.apply(edits.place(job.diagram()).add(free, type.name(), settings, at), free);
        },
        () -> {
          job.select(id.get());
          linksInto(requireNonNull(id.get()));
        });
  }

  /** Edits the text once the diagram is that of the text, and goes on once it is so again. */
  private void change(UnaryOperator<DiagramEdits> change, Runnable then) {
    job.flush();
    job.whenCurrent(
        () -> {
          if (job.edit(text -> change.apply(new DiagramEdits(text)).text())) {
            job.whenCurrent(then);
          } else {
            canvas.gestureEnded();
          }
        });
  }

  private void linksInto(String id) {
    job.diagram().edges().stream().filter(edge -> edge.target().equals(id)).forEach(this::drawn);
  }

  private void drawn(Edge edge) {
    if (edge.kind().carriesRows()) {
      Ui.later(
          canvas, () -> Studio.extensions().forEach(extension -> extension.linkDrawn(job, edge)));
    }
  }

  /**
   * The corner of an icon around a point: in line with a neighbour if one is near, or on the grid.
   */
  private Spot corner(Spot centre) {
    return centre
        .plus(-Node.SIZE / 2, -Node.SIZE / 2)
        .inLineWith(canvas.diagram().spots().values(), Node.SIZE / 2);
  }
}
