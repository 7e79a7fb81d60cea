package routines;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of an imported tPivotToColumnsDelimited, in the order in which its parts appear. */
public final class PivotTable {
  private final List<String> keyNames;
  private final Set<String> headings = new LinkedHashSet<>();
  private final Map<List<?>, Map<String, @Nullable Object>> groups = new LinkedHashMap<>();

  public PivotTable(String... keyNames) {
    this.keyNames = List.of(keyNames);
  }

  public void put(List<?> key, @Nullable Object heading, @Nullable Object value) {
    cells(key, heading).put(String.valueOf(heading), value);
  }

  public void putIfAbsent(List<?> key, @Nullable Object heading, @Nullable Object value) {
    cells(key, heading).putIfAbsent(String.valueOf(heading), value);
  }

  private Map<String, @Nullable Object> cells(List<?> key, @Nullable Object heading) {
    headings.add(String.valueOf(heading));
    return groups.computeIfAbsent(key, unused -> new HashMap<>());
  }

  /** Spells the header and each group, and refuses a value that would shift the columns. */
  public String text(String separator, String lineEnd) {
    List<@Nullable Object> line = new ArrayList<>(keyNames);
    line.addAll(headings);
    StringBuilder text = new StringBuilder(RecordLines.delimited(separator, line.toArray()));
    groups.forEach(
        (key, cells) -> {
          line.clear();
          line.addAll(key);
          headings.forEach(heading -> line.add(cells.get(heading)));
          text.append(lineEnd).append(RecordLines.delimited(separator, line.toArray()));
        });
    return text.append(lineEnd).toString();
  }
}
