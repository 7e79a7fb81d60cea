package io.millrace.studio.diagram;

import io.millrace.model.edit.JobEdits;
import io.millrace.model.edit.YamlEdits;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.studio.Installation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's text, and the edits of it that the canvas needs beyond {@link JobEdits}. */
public record DiagramEdits(String text) {
  private static final String NOTES = "notes";
  private static final String COMPONENTS = "components";
  private static final int LEAST_GAP = 136;

  /** An ID such as {@code filterRow} or {@code filterRow2} for a type, a table or a file. */
  public static String newId(String name, Diagram diagram) {
    String plain = name.replaceAll("[^\\p{L}\\p{Nd}_]+", "_");
    String id =
        plain.equals(plain.toUpperCase(Locale.ROOT))
            ? plain.toLowerCase(Locale.ROOT)
            : Character.toLowerCase(plain.charAt(0)) + plain.substring(1);
    return JobEdits.freeId(JobComponent.isId(id) ? id : "_" + id, diagram.nodes().keySet());
  }

  public DiagramEdits named(String name) {
    return new DiagramEdits(JobEdits.set(text, List.of("job"), name));
  }

  public DiagramEdits add(String id, String type, Map<String, ?> settings, Spot at) {
    return new DiagramEdits(JobEdits.addComponent(text, id, type, settings, at.point()));
  }

  /** Sets a component's key, or with null removes it. */
  public DiagramEdits set(String id, String key, @Nullable String value) {
    List<String> path = List.of(COMPONENTS, id, key);
    return new DiagramEdits(
        value == null ? YamlEdits.remove(text, path) : JobEdits.set(text, path, value));
  }

  public DiagramEdits rename(String id, String newId) {
    return new DiagramEdits(JobEdits.renameComponent(text, id, newId, Installation.catalogue()));
  }

  public DiagramEdits setActive(Collection<String> ids, boolean active) {
    return new DiagramEdits(JobEdits.setActive(text, ids, active));
  }

  public DiagramEdits link(Edge edge) {
    return new DiagramEdits(
        JobEdits.connect(
            text, edge.kind(), edge.source(), edge.target(), Installation.catalogue()));
  }

  /**
   * Leads a row link through a component, and moves what follows to the right if it is in the way.
   */
  public DiagramEdits insert(Diagram diagram, String id, Spot at, Edge into) {
    List<String> sources =
        diagram.edges().stream()
            .filter(edge -> edge.kind() == Wire.Type.ROW && edge.target().equals(into.target()))
            .map(edge -> edge.equals(into) ? id : edge.source().toString())
            .toList();
    String rewired =
        JobEdits.set(
            text,
            List.of(COMPONENTS, into.target(), Wire.Type.ROW.key()),
            sources.size() == 1 ? id : sources);

    Spot from = diagram.spot(into.source().component());
    Spot to = diagram.spot(into.target());
    Map<String, Job.Point> places = new HashMap<>();
    if (to.x() > from.x()) {
      Spot placed =
          new Spot(Math.max(at.x(), from.x() + LEAST_GAP), from.y() == to.y() ? from.y() : at.y());
      int shift = Math.max(0, placed.x() + LEAST_GAP - to.x());
      places.put(id, placed.point());
      diagram
          .downstream(into.target())
          .forEach(later -> places.put(later, diagram.spot(later).plus(shift, 0).point()));
    }
    return new DiagramEdits(JobEdits.place(rewired, places))
        .link(new Edge(Wire.Type.ROW, into.source(), id));
  }

  public DiagramEdits delete(Set<Item> items) {
    String edited = text;
    List<String> ids = new ArrayList<>();
    SortedSet<Integer> notes = new TreeSet<>(Comparator.reverseOrder());
    for (Item item : items) {
      if (item instanceof Item.Component component) {
        ids.add(component.id());
      } else if (item instanceof Item.NoteAt note) {
        notes.add(note.index());
      } else if (item instanceof Edge edge) {
        edited =
            JobEdits.disconnect(
                edited, edge.kind(), edge.source(), edge.target(), Installation.catalogue());
      }
    }
    DiagramEdits left =
        new DiagramEdits(JobEdits.removeComponents(edited, ids, Installation.catalogue()));
    return notes.isEmpty()
        ? left
        : left.changeNotes(all -> notes.forEach(index -> all.remove((int) index)));
  }

  /** Writes down the place of every component. Those that have not moved keep their lines. */
  public DiagramEdits place(Diagram diagram) {
    Map<String, Job.Point> places = new LinkedHashMap<>();
    diagram.nodes().keySet().forEach(id -> places.put(id, diagram.spot(id).point()));
    return new DiagramEdits(JobEdits.place(text, places));
  }

  public DiagramEdits addNote(Note note) {
    return changeNotes(all -> all.add(data(note)));
  }

  public DiagramEdits setNote(int index, Note note) {
    return changeNotes(all -> all.set(index, data(note)));
  }

  private DiagramEdits changeNotes(Consumer<List<@Nullable Object>> change) {
    return new DiagramEdits(
        JobEdits.update(
            text,
            job -> {
              Object stated = job.get(NOTES);
              List<@Nullable Object> notes =
                  new ArrayList<>(
                      stated instanceof List<?> list ? list : Stream.ofNullable(stated).toList());
              change.accept(notes);
              if (notes.isEmpty()) {
                job.remove(NOTES);
              } else {
                job.put(NOTES, notes);
              }
            }));
  }

  private static Map<String, Object> data(Note note) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("text", note.text());
    data.put("at", note.at().point());
    if (note.width() != Note.WIDTH || note.height() != Note.HEIGHT) {
      data.put("size", new Job.Point(note.width(), note.height()));
    }
    return data;
  }
}
