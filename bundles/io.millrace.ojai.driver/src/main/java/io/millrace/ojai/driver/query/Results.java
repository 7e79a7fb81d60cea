package io.millrace.ojai.driver.query;

import com.google.common.collect.AbstractIterator;
import io.millrace.ojai.driver.document.DocumentCodec;
import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.document.Ordering;
import io.millrace.ojai.driver.document.PackedDocument;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.ojai.driver.spi.Scan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentListener;
import org.ojai.base.QueryResultBase;
import org.ojai.exceptions.QueryTimeoutException;
import org.ojai.store.SortOrder;
import org.ojai.store.exceptions.StoreException;

/** A running query. It streams, unless it has to sort. */
final class Results extends QueryResultBase {
  /** Roughly the heap that sorting takes for a document, beyond twice its stored bytes. */
  private static final int SORT_OVERHEAD = 150;

  private final Scan scan;
  private final Plan plan;
  private final Map<String, @Nullable Object> description;
  private long askedAt;

  record Plan(
      @Nullable Predicate<@Nullable Object> filter,
      Map<String, SortOrder> order,
      Projection projection,
      boolean packed,
      long offset,
      long limit,
      long timeoutMillis) {}

  /** A stored document, with its tree if a condition needed that. */
  private record Match(
      Map.Entry<byte[], byte[]> stored, @Nullable Map<String, @Nullable Object> decoded) {
    Map<String, @Nullable Object> document() {
      return decoded == null ? decode(stored) : decoded;
    }
  }

  private record Sortable(Map.Entry<byte[], byte[]> stored, List<@Nullable Object> keys) {
    long bytes() {
      return SORT_OVERHEAD + stored.getKey().length + 2L * stored.getValue().length;
    }
  }

  Results(Scan scan, Plan plan, Map<String, @Nullable Object> description) {
    this.scan = scan;
    this.plan = plan;
    this.description = description;
  }

  @Override
  protected Iterator<Document> iteratorDerived() {
    return new AbstractIterator<>() {
      private @Nullable Iterator<Sortable> sorted;
      private long position;

      @Override
      protected @Nullable Document computeNext() {
        checkOpen();
        askedAt = System.nanoTime();
        while (position - plan.offset() < plan.limit()) {
          Match match = nextInOrder();
          if (match == null) {
            break;
          }
          if (position++ >= plan.offset()) {
            return plan.packed()
                ? PackedDocument.of(match.stored().getKey(), match.stored().getValue())
                : Trees.toDocument(plan.projection().of(match.document()));
          }
        }
        return endOfData();
      }

      private @Nullable Match nextInOrder() {
        if (sorted == null && isInKeyOrder()) {
          return nextMatch();
        }
        if (sorted == null) {
          sorted = sort();
        }
        return sorted.hasNext() ? new Match(sorted.next().stored(), null) : null;
      }
    };
  }

  private boolean isInKeyOrder() {
    return plan.order().isEmpty()
        || plan.order().entrySet().iterator().next().equals(Map.entry(Keys.ID, SortOrder.ASC));
  }

  private @Nullable Match nextMatch() {
    while (scan.hasNext()) {
      Map.Entry<byte[], byte[]> stored = scan.next();
      if (plan.timeoutMillis() < Long.MAX_VALUE
          && System.nanoTime() - askedAt > TimeUnit.MILLISECONDS.toNanos(plan.timeoutMillis())) {
        throw new QueryTimeoutException("no document within " + plan.timeoutMillis() + " ms");
      }
      Predicate<@Nullable Object> filter = plan.filter();
      Map<String, @Nullable Object> document = filter == null ? null : decode(stored);
      if (filter == null || filter.test(document)) {
        return new Match(stored, document);
      }
    }
    return null;
  }

  private static Map<String, @Nullable Object> decode(Map.Entry<byte[], byte[]> stored) {
    return DocumentCodec.decode(stored.getKey(), stored.getValue());
  }

  /** Holds only the documents that the offset and limit can reach. */
  private Iterator<Sortable> sort() {
    List<Steps> paths = plan.order().keySet().stream().map(Steps::of).toList();
    Comparator<Sortable> order = comparator(List.copyOf(plan.order().values()));
    PriorityQueue<Sortable> kept = new PriorityQueue<>(order.reversed());
    long room = Runtime.getRuntime().maxMemory() / 4;
    for (Match match = nextMatch(); match != null; match = nextMatch()) {
      List<@Nullable Object> keys = new ArrayList<>(paths.size());
      Map<String, @Nullable Object> document = match.document();
      for (Steps path : paths) {
        keys.add(path.valueIn(document));
      }
      Sortable sortable = new Sortable(match.stored(), keys);
      kept.add(sortable);
      room -= sortable.bytes();
      if (kept.size() - plan.offset() > plan.limit()) {
        room += kept.remove().bytes();
      }
      if (room < 0) {
        throw new StoreException(
            "ordering by "
                + plan.order().keySet()
                + " needs more than a quarter of the heap; add a limit or a condition");
      }
    }
    return kept.stream().sorted(order).iterator();
  }

  private static Comparator<Sortable> comparator(List<SortOrder> directions) {
    return (left, right) -> {
      for (int i = 0; i < directions.size(); i++) {
        int order = Ordering.compare(left.keys().get(i), right.keys().get(i));
        if (order != 0) {
          return directions.get(i) == SortOrder.ASC ? order : -order;
        }
      }
      return Arrays.compareUnsigned(left.stored().getKey(), right.stored().getKey());
    };
  }

  /** Unlike the inherited method, this one stops when the listener says so. */
  @Override
  public void streamTo(DocumentListener listener) {
    try {
      Iterator<Document> documents = iterator();
      boolean wanted = true;
      while (wanted && documents.hasNext()) {
        wanted = listener.documentArrived(documents.next());
      }
    } catch (RuntimeException e) {
      listener.failed(e);
      return;
    }
    listener.eos();
  }

  @Override
  public Document getQueryPlan() {
    return Trees.toDocument(Map.of("query", description, "sortsInMemory", !isInKeyOrder()));
  }

  @Override
  protected void closeDerived() {
    scan.close();
  }
}
