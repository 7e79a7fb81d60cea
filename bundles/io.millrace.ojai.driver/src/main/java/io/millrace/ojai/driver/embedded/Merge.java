package io.millrace.ojai.driver.embedded;

import com.google.common.collect.AbstractIterator;
import io.millrace.ojai.driver.spi.Scan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Reads a table's layers as one. It keeps their files open until it is closed. */
final class Merge extends AbstractIterator<Map.Entry<byte[], byte[]>> implements Scan {
  private final PriorityQueue<Layer> layers = new PriorityQueue<>();
  private final List<Segment> held = new ArrayList<>();
  private final byte @Nullable [] last;
  private final boolean keepDeleted;

  private static final class Layer implements Comparable<Layer> {
    private final Iterator<Map.Entry<byte[], byte[]>> rest;
    private final int age;
    private Map.Entry<byte[], byte[]> head;

    Layer(Iterator<Map.Entry<byte[], byte[]>> entries, int age) {
      this.rest = entries;
      this.age = age;
      head = entries.next();
    }

    @Override
    public int compareTo(Layer other) {
      int order = Arrays.compareUnsigned(head.getKey(), other.head.getKey());
      return order != 0 ? order : Integer.compare(age, other.age);
    }
  }

  /**
   * Starts a merge.
   *
   * @param changes the newest layer, with no key before {@code first}
   * @param segments newest first
   * @param keepDeleted whether there are older layers, whose keys must stay hidden
   */
  Merge(
      Iterator<Map.Entry<byte[], byte[]>> changes,
      List<Segment> segments,
      byte @Nullable [] first,
      byte @Nullable [] last,
      boolean keepDeleted) {
    this.last = last;
    this.keepDeleted = keepDeleted;
    add(changes);
    for (Segment segment : segments) {
      add(segment.from(first));
    }
    for (Segment segment : segments) {
      held.add(segment.retain());
    }
  }

  private void add(Iterator<Map.Entry<byte[], byte[]>> entries) {
    if (entries.hasNext()) {
      layers.add(new Layer(entries, layers.size()));
    }
  }

  @Override
  protected Map.@Nullable Entry<byte[], byte[]> computeNext() {
    while (!layers.isEmpty()) {
      Map.Entry<byte[], byte[]> newest = layers.element().head;
      if (last != null && Arrays.compareUnsigned(newest.getKey(), last) > 0) {
        break;
      }
      while (!layers.isEmpty() && Arrays.equals(layers.element().head.getKey(), newest.getKey())) {
        Layer layer = layers.remove();
        if (layer.rest.hasNext()) {
          layer.head = layer.rest.next();
          layers.add(layer);
        }
      }
      if (keepDeleted || newest.getValue().length > 0) {
        return newest;
      }
    }
    return endOfData();
  }

  @Override
  public void close() {
    held.forEach(Segment::release);
    held.clear();
  }
}
