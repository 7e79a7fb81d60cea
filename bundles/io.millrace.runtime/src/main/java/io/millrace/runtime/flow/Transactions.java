package io.millrace.runtime.flow;

import io.millrace.api.JobException;
import io.millrace.api.Transaction;
import io.millrace.runtime.state.Failures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A subjob's transactions, and the sinks that take turns in each. */
final class Transactions {
  private static final class Entry {
    final Transaction transaction;
    final List<String> sinks = new ArrayList<>();
    boolean committed;

    Entry(Transaction transaction) {
      this.transaction = transaction;
    }
  }

  private final Flow flow;
  private final Map<Object, Entry> entries = new LinkedHashMap<>();

  Transactions(Flow flow) {
    this.flow = flow;
  }

  synchronized <T extends Transaction> T join(
      String sink, Object key, Class<T> type, Callable<T> begin) throws Exception {
    Entry entry = entries.get(key);
    if (entry == null) {
      entry = new Entry(begin.call());
      entries.put(key, entry);
    }
    if (!entry.sinks.contains(sink)) {
      entry.sinks.add(sink);
    }
    return type.cast(entry.transaction);
  }

  synchronized boolean isTurnOf(Node sink) {
    for (Entry entry : entries.values()) {
      int place = entry.sinks.indexOf(sink.id());
      if (place > 0 && !flow.node(entry.sinks.get(place - 1)).inputHasEnded()) {
        return false;
      }
    }
    return true;
  }

  /** Returns the first sink whose commit will outlive the run, or null. */
  synchronized @Nullable String firstLasting() {
    for (Entry entry : entries.values()) {
      if (entry.transaction.lasts()) {
        return entry.sinks.get(0);
      }
    }
    return null;
  }

  synchronized void prepare() {
    for (Entry entry : entries.values()) {
      try {
        entry.transaction.prepare();
      } catch (Throwable e) {
        throw ComponentFailure.of(entry.sinks.get(0), e);
      }
    }
  }

  synchronized void commit() {
    Set<String> committed = new LinkedHashSet<>();
    for (Entry entry : entries.values()) {
      try {
        entry.transaction.commit();
      } catch (Throwable e) {
        String outcome =
            e instanceof Transaction.OutcomeUnknown
                ? "it is not known whether the commit took effect: "
                : "the commit failed: ";
        boolean partly = committed.remove(entry.sinks.get(0));
        String others = committed.isEmpty() ? "no other output" : String.join(", ", committed);
        throw ComponentFailure.of(
            entry.sinks.get(0),
            new JobException(
                outcome
                    + Failures.describe(e)
                    + (partly ? "; some of the files are in place" : "")
                    + (entries.size() > 1 ? "; " + others + " did commit" : ""),
                e));
      }
      entry.committed = true;
      committed.addAll(entry.sinks);
    }
  }

  /** Aborts what has not committed, and returns the sinks whose rows were discarded. */
  synchronized List<String> abort() {
    Set<String> discarded = new LinkedHashSet<>();
    // From the last, since a file removes the folder that it made only if that is empty.
    List<Entry> lastFirst = new ArrayList<>(entries.values());
    Collections.reverse(lastFirst);
    for (Entry entry : lastFirst) {
      if (!entry.committed) {
        try {
          entry.transaction.abort();
          discarded.addAll(entry.sinks);
        } catch (Throwable e) {
          flow.run()
              .note(entry.sinks.get(0) + ": while undoing its changes: " + Failures.describe(e));
        }
      }
    }
    return entries.values().stream()
        .flatMap(entry -> entry.sinks.stream())
        .distinct()
        .filter(discarded::contains)
        .toList();
  }
}
