package io.millrace.studio.diagram;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A job as a drawing.
 *
 * @param nodes by ID, in the file's order
 * @param edges those whose two ends exist
 * @param spots the top left corner of every node's icon
 * @param unreadable why the text could not be read at all, if so
 */
public record Diagram(
    Map<String, Node> nodes,
    List<Edge> edges,
    Map<String, Spot> spots,
    List<Note> notes,
    @Nullable String unreadable) {
  public static final Diagram EMPTY = new Diagram(Map.of(), List.of(), Map.of(), List.of(), null);

  public Node node(String id) {
    return requireNonNull(nodes.get(id), id);
  }

  public Spot spot(String id) {
    return requireNonNull(spots.get(id), id);
  }

  public boolean has(Item item) {
    if (item instanceof Item.Component component) {
      return nodes.containsKey(component.id());
    }
    return item instanceof Item.NoteAt note ? note.index() < notes.size() : edges.contains(item);
  }

  public Diagram withSpots(Map<String, Spot> newSpots) {
    return new Diagram(nodes, edges, newSpots, notes, unreadable);
  }

  public Diagram withNote(int index, Note note) {
    List<Note> changed = new ArrayList<>(notes);
    changed.set(index, note);
    return new Diagram(nodes, edges, spots, changed, unreadable);
  }

  /** The same drawing, as the last that could be read. */
  public Diagram asUnreadable(String reason) {
    return new Diagram(nodes, edges, spots, notes, reason);
  }

  public Diagram moved(Collection<Item> items, int dx, int dy) {
    Map<String, Spot> movedSpots = new HashMap<>(spots);
    List<Note> movedNotes = new ArrayList<>(notes);
    for (Item item : items) {
      if (item instanceof Item.Component component) {
        movedSpots.computeIfPresent(component.id(), (id, spot) -> spot.plus(dx, dy));
      } else if (item instanceof Item.NoteAt note && has(note)) {
        movedNotes.set(note.index(), notes.get(note.index()).movedBy(dx, dy));
      }
    }
    return new Diagram(nodes, edges, movedSpots, movedNotes, unreadable);
  }

  /** The groups of components that row links join, in the file's order. */
  public List<List<String>> subjobs() {
    Map<String, List<String>> neighbours = neighbours(true, true);
    List<List<String>> subjobs = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String id : nodes.keySet()) {
      if (!seen.contains(id)) {
        subjobs.add(reach(id, neighbours, seen));
      }
    }
    return subjobs;
  }

  /** Whether rows flow from one component to another, by any number of links. */
  public boolean flows(String from, String to) {
    return downstream(from).contains(to);
  }

  /** A component, and all that its rows reach. */
  public List<String> downstream(String id) {
    return reach(id, neighbours(true, false), new HashSet<>());
  }

  /** A component, and all whose rows reach it. */
  public List<String> upstream(String id) {
    return reach(id, neighbours(false, true), new HashSet<>());
  }

  public boolean inOneSubjob(String one, String other) {
    return reach(one, neighbours(true, true), new HashSet<>()).contains(other);
  }

  private Map<String, List<String>> neighbours(boolean forwards, boolean backwards) {
    Map<String, List<String>> neighbours = new HashMap<>();
    for (Edge edge : edges) {
      if (edge.kind().carriesRows()) {
        String source = edge.source().component();
        if (forwards) {
          neighbours.computeIfAbsent(source, id -> new ArrayList<>()).add(edge.target());
        }
        if (backwards) {
          neighbours.computeIfAbsent(edge.target(), id -> new ArrayList<>()).add(source);
        }
      }
    }
    return neighbours;
  }

  private static List<String> reach(
      String start, Map<String, List<String>> neighbours, Set<String> seen) {
    List<String> found = new ArrayList<>(List.of(start));
    seen.add(start);
    for (int next = 0; next < found.size(); next++) {
      for (String neighbour : neighbours.getOrDefault(found.get(next), List.of())) {
        if (seen.add(neighbour)) {
          found.add(neighbour);
        }
      }
    }
    return found;
  }
}
