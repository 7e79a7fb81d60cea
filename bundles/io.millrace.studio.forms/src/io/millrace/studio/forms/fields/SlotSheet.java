package io.millrace.studio.forms.fields;

import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.grid.Sheet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sheet with a row for each item of a list, or each entry of a map. */
public abstract class SlotSheet implements Sheet {
  protected final Slot slot;
  private final boolean map;
  private final List<String> names;
  private final int size;

  protected SlotSheet(Slot slot, boolean map) {
    this.slot = slot;
    this.map = map;
    names = map ? slot.names() : List.of();
    size = map ? names.size() : Plain.items(slot.data()).size();
  }

  /** The names of a map's entries. */
  public List<String> names() {
    return names;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean grows() {
    return true;
  }

  @Override
  public void remove(Set<Integer> rows) {
    arrange(IntStream.range(0, size).filter(row -> !rows.contains(row)).boxed().toList());
  }

  @Override
  public void move(int row, int to) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    order.add(to, order.remove(row));
    arrange(order);
  }

  @Override
  public void together(Runnable work) {
    slot.draft().together(work);
  }

  protected Slot entry(int row) {
    return slot.entry(map ? names.get(row) : row);
  }

  /** The cell with an entry's name. In the row for adding, it makes an entry of {@code blank}. */
  protected Cell nameCell(int row, Object blank) {
    if (row == size) {
      return Cell.text(
              "", name -> name.isEmpty() || (!names.contains(name) && slot.entry(name).set(blank)))
          .hinting("Add…")
          .checkedIn(slot.draft());
    }
    return Cell.text(names.get(row), entry(row)::rename)
        .clearedBy(() -> remove(Set.of(row)))
        .checkedIn(slot.draft());
  }

  private void arrange(List<Integer> rows) {
    List<@Nullable Object> items = new ArrayList<>();
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    for (int row : rows) {
      items.add(entry(row).data());
      entries.put(entry(row).name(), entry(row).data());
    }
    slot.set(map ? entries : items);
  }
}
