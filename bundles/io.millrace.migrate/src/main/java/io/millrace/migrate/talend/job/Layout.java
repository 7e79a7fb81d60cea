package io.millrace.migrate.talend.job;

import static java.util.Objects.requireNonNull;

import io.millrace.migrate.Entries;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Keeps Talend's drawing, and makes room in it for the helpers, which start on their node's spot.
 */
final class Layout {
  /** The studio's components are wider than Talend's icons. */
  private static final double SPREAD = 1.25;

  private static final int WIDTH = 150;
  private static final int HEIGHT = 110;

  /** Two components that are nearer than this both ways cover each other. */
  private static final int NEAR = 72;

  private final Map<String, Spot> drawn = new LinkedHashMap<>();
  private final Map<String, Spot> placed = new HashMap<>();

  private record Spot(long x, long y) {
    boolean covers(Spot other) {
      return Math.abs(x - other.x) < NEAR && Math.abs(y - other.y) < NEAR;
    }
  }

  static List<Long> point(int x, int y) {
    return List.of(Math.round(x * SPREAD), Math.round(y * SPREAD));
  }

  void add(String id, int x, int y) {
    drawn.put(id, new Spot(point(x, y).get(0), point(x, y).get(1)));
  }

  /** Each component's place, from its keys, which say what leads to it. */
  Map<String, Object> arrange(Map<String, Entries> components) {
    Map<String, Object> layout = new LinkedHashMap<>();
    drawn.forEach(
        (id, own) -> {
          Spot spot = own;
          for (String source : sources(requireNonNull(components.get(id)).toMap())) {
            spot = behind(source, own, spot);
          }
          while (placed.values().stream().anyMatch(spot::covers)) {
            spot = new Spot(spot.x(), spot.y() + HEIGHT);
          }
          placed.put(id, spot);
          layout.put(id, List.of(spot.x(), spot.y()));
        });
    return layout;
  }

  /** What stood to the right of a component that has moved must still have room there. */
  private Spot behind(String source, Spot own, Spot soFar) {
    Spot was = drawn.get(source);
    Spot is = placed.get(source);
    if (was == null
        || is == null
        || own.x() < was.x()
        || (own.x() - was.x() < NEAR && !own.equals(was))) {
      return soFar;
    }
    long room = own.equals(was) ? WIDTH : Math.min(WIDTH, own.x() - was.x());
    return new Spot(Math.max(soFar.x(), is.x() + room), own.equals(was) ? is.y() : soFar.y());
  }

  private static List<String> sources(Map<String, Object> keys) {
    return Stream.of("from", "after", "forEach", "onError", "lookups")
        .map(keys::get)
        .map(links -> links instanceof Map<?, ?> lookups ? lookups.keySet() : links)
        .flatMap(
            links -> links instanceof Collection<?> list ? list.stream() : Stream.ofNullable(links))
        .map(link -> String.valueOf(link).replaceFirst("\\..*", ""))
        .toList();
  }
}
