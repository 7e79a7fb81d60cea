package io.millrace.ojai.driver.embedded;

import com.google.common.collect.AbstractIterator;
import io.millrace.ojai.driver.spi.Bulk;
import io.millrace.ojai.driver.spi.Entries;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.ojai.store.exceptions.StoreException;

/** Sorts a bulk's entries, and merges what they change into a table in one pass. */
final class SortedBulk implements Bulk {
  private final Folder folder;
  private final Draft draft;
  private final String table;
  private final Runs runs;

  SortedBulk(Folder folder, Draft draft, String table, long bufferBytes) {
    this.folder = folder;
    this.draft = draft;
    this.table = table;
    try {
      runs = new Runs(folder.path(), bufferBytes);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void add(Entries entries) {
    try {
      runs.add(entries);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void apply(Change change) {
    if (runs.size() == 0) {
      return;
    }
    try {
      PriorityQueue<Run> sorted = runs.read();
      synchronized (folder) {
        Table target = draft.table(table);
        draft.write(
            () -> {
              target.spill(folder.path());
              target.settle(
                  folder.path(), new Results(sorted, target.segments(), change), runs.size());
            });
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The last value of each key that changes. */
  private final class Results extends AbstractIterator<Map.Entry<byte[], byte[]>> {
    private final PriorityQueue<Run> sorted;
    private final Segment.Seeker[] layers;
    private final Change change;

    Results(PriorityQueue<Run> sorted, List<Segment> newestFirst, Change change) {
      this.sorted = sorted;
      layers = newestFirst.stream().map(Segment::seeker).toArray(Segment.Seeker[]::new);
      this.change = change;
    }

    @Override
    protected Map.@Nullable Entry<byte[], byte[]> computeNext() {
      while (!sorted.isEmpty()) {
        byte[] key = sorted.element().key;
        byte[] before = stored(key);
        byte[] value = before;
        do {
          Run run = sorted.remove();
          value = change.apply(run.number, key, value, run.value);
          advance(run);
        } while (!sorted.isEmpty() && Arrays.equals(sorted.element().key, key));
        if (value != before) {
          return Map.entry(key, value == null ? Table.DELETED : value);
        }
      }
      return endOfData();
    }

    private byte @Nullable [] stored(byte[] key) {
      for (Segment.Seeker layer : layers) {
        byte[] value = layer.get(key);
        if (value != null) {
          return value.length == 0 ? null : value;
        }
      }
      return null;
    }

    private void advance(Run run) {
      try {
        if (run.advance()) {
          sorted.add(run);
        }
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  private StoreException failure(IOException e) {
    return Folder.failure("sort documents in", folder.path(), e);
  }

  @Override
  public void close() {
    try {
      runs.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
