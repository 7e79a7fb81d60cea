package io.millrace.ojai.driver.embedded;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ojai.store.exceptions.StoreException;
import org.ojai.store.exceptions.StoreNotFoundException;

/** Changes that are not committed yet. Its writer holds the folder's lock. */
final class Draft implements Tables {
  private final Folder folder;
  private final Catalog base;
  private final long bufferBytes;
  private final SortedSet<String> names;
  private final Map<String, Table> touched = new HashMap<>();
  private long buffered;
  private @Nullable RuntimeException failure;

  Draft(Folder folder, Catalog base, long bufferBytes) {
    this.folder = folder;
    this.base = base;
    this.bufferBytes = bufferBytes;
    names = new TreeSet<>(base.tables().keySet());
  }

  /** Once its files could not be written, a draft can only be thrown away. */
  Draft checkUsable() {
    if (failure != null) {
      throw new StoreException("the unsaved changes are lost: " + failure.getMessage(), failure);
    }
    return this;
  }

  @Override
  public SortedSet<String> names() {
    return names;
  }

  @Override
  public Table table(String name) {
    Table table = touched.get(name);
    if (table == null) {
      if (!names.contains(name)) {
        throw new StoreNotFoundException(name);
      }
      table = folder.table(name);
      touched.put(name, table);
    }
    return table;
  }

  boolean create(String name) {
    boolean created = names.add(name);
    if (created) {
      touched.put(name, new Table(List.of()));
    }
    return created;
  }

  boolean drop(String name) {
    Table table = touched.remove(name);
    if (table != null) {
      table.discard();
    }
    return names.remove(name);
  }

  void put(String name, byte[] key, byte @Nullable [] value) {
    buffered += table(name).put(key, value);
    if (buffered > bufferBytes) {
      writeEach(table -> table.spill(folder.path()));
    }
  }

  void prepare() {
    writeEach(table -> table.settle(folder.path()));
  }

  private void writeEach(Consumer<Table> step) {
    write(() -> touched.values().forEach(step));
    buffered = 0;
  }

  /** Runs a step that writes files. If it fails, the draft has failed. */
  void write(Runnable step) {
    checkUsable();
    try {
      step.run();
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  /** Commits, and returns the new catalog. */
  Catalog publish() {
    prepare();
    SortedMap<String, List<Segment.Stamp>> tables = new TreeMap<>(base.tables());
    tables.keySet().retainAll(names);
    touched.forEach(
        (name, table) -> tables.put(name, table.segments().stream().map(Segment::stamp).toList()));
    Catalog next = new Catalog(tables);
    if (!next.text().equals(base.text())) {
      write(() -> next.write(folder.path()));
    }
    return next;
  }

  List<Segment> segments() {
    List<Segment> segments = new ArrayList<>();
    touched.values().forEach(table -> segments.addAll(table.segments()));
    return segments;
  }

  void close() {
    touched.values().forEach(Table::close);
    touched.clear();
  }
}
