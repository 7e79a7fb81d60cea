package io.millrace.studio.diagram;

import io.millrace.model.check.Checker;
import io.millrace.model.edit.Clipboard;
import io.millrace.studio.Installation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A part of a job on the clipboard. It is a small job file, so it pastes into a text editor too.
 */
public final class Clipping {
  /** A job's text after a paste, and what is new in it. */
  public record Pasted(String text, List<Item> items) {}

  private Clipping() {}

  /** Returns the clipping of a selection; empty if that has nothing but links. */
  public static String of(String text, Diagram diagram, Set<Item> items) {
    List<String> ids =
        diagram.nodes().values().stream()
            .filter(node -> items.contains(node.item()))
            .map(Node::id)
            .toList();
    DiagramEdits clipping =
        new DiagramEdits(
            ids.isEmpty() ? "" : Clipboard.copy(new DiagramEdits(text).place(diagram).text(), ids));
    for (int index = 0; index < diagram.notes().size(); index++) {
      if (items.contains(new Item.NoteAt(index))) {
        clipping = clipping.addNote(diagram.notes().get(index));
      }
    }
    return clipping.text();
  }

  /** Pastes with the clipping's top left corner at a spot. A text that is no job adds nothing. */
  public static Pasted paste(String clipping, Path file, String text, Diagram diagram, Spot at) {
    Diagram part =
        new DiagramReader().read(new Checker(Installation.catalogue()).check(file, clipping));
    List<Spot> corners =
        Stream.concat(part.spots().values().stream(), part.notes().stream().map(Note::at)).toList();
    if (part.unreadable() != null || corners.isEmpty()) {
      return new Pasted(text, List.of());
    }
    int dx = at.x() - corners.stream().mapToInt(Spot::x).min().orElseThrow();
    int dy = at.y() - corners.stream().mapToInt(Spot::y).min().orElseThrow();
    Clipboard.Pasted components =
        Clipboard.paste(
            new DiagramEdits(text).place(diagram).text(),
            new DiagramEdits(clipping).place(part).text(),
            new Spot(dx, dy).point(),
            Installation.catalogue());

    List<Item> items = new ArrayList<>(components.ids().stream().map(Item.Component::new).toList());
    DiagramEdits edits = new DiagramEdits(components.text());
    for (int index = 0; index < part.notes().size(); index++) {
      edits = edits.addNote(part.notes().get(index).movedBy(dx, dy));
      items.add(new Item.NoteAt(diagram.notes().size() + index));
    }
    return new Pasted(edits.text(), items);
  }
}
