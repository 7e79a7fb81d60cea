package io.millrace.runtime.state;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One component's counters and last error. Any thread may read and add. */
public final class Tally {
  public static final String ROWS = "NB_LINE";
  public static final String REJECTED = "NB_LINE_REJECTED";
  public static final String ERROR_MESSAGE = "ERROR_MESSAGE";

  private final String type;
  private final Map<String, AtomicLong> counters = new LinkedHashMap<>();
  private final Map<String, AtomicLong> outputs = new LinkedHashMap<>();
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
  private final Set<Map.Entry<String, String>> globalKeys = new LinkedHashSet<>();
  private final AtomicLong busyNanos = new AtomicLong();
  private final Deque<Map<String, Long>> iterationStarts = new ArrayDeque<>();
  private volatile boolean started;
  private volatile @Nullable String errorMessage;
  private volatile @Nullable Path rejectsFile;

  Tally(String type) {
    this.type = type;
    counters.put(ROWS, new AtomicLong());
    counters.put(REJECTED, new AtomicLong());
  }

  public String type() {
    return type;
  }

  public synchronized AtomicLong counter(String name) {
    return find(counters, name);
  }

  /** The count of rows that left by an output. */
  public synchronized AtomicLong output(String name) {
    return find(outputs, name);
  }

  private static AtomicLong find(Map<String, AtomicLong> counts, String name) {
    counts.putIfAbsent(name, new AtomicLong());
    return requireNonNull(counts.get(name));
  }

  public synchronized Map<String, Long> counters() {
    return snapshot(counters);
  }

  public synchronized Map<String, Long> outputs() {
    return snapshot(outputs);
  }

  private static Map<String, Long> snapshot(Map<String, AtomicLong> counts) {
    Map<String, Long> values = new LinkedHashMap<>();
    for (Map.Entry<String, AtomicLong> count : counts.entrySet()) {
      values.put(count.getKey(), count.getValue().get());
    }
    return values;
  }

  /** A counter as the job sees it: inside a forEach, what the current iteration has added. */
  public synchronized long visible(String name) {
    AtomicLong total = counters.get(name);
    Map<String, Long> start = iterationStarts.peek();
    return (total == null ? 0 : total.get()) - (start == null ? 0 : start.getOrDefault(name, 0L));
  }

  public synchronized void publish(String name, @Nullable Object value) {
    values.put(name, value);
  }

  /** What the component has published. No report shows it, since it may be data. */
  public synchronized Map<String, @Nullable Object> values() {
    return new LinkedHashMap<>(values);
  }

  public synchronized void globalKey(String key, String name) {
    globalKeys.add(Map.entry(key, name));
  }

  /** The component's further keys in {@code globalMap}, each with the name that it stands for. */
  synchronized List<Map.Entry<String, String>> globalKeys() {
    return new ArrayList<>(globalKeys);
  }

  /** Adds what the same component did in a run that has ended. */
  synchronized void add(Tally other) {
    for (Map.Entry<String, Long> count : other.counters().entrySet()) {
      counter(count.getKey()).addAndGet(count.getValue());
    }
    for (Map.Entry<String, Long> count : other.outputs().entrySet()) {
      output(count.getKey()).addAndGet(count.getValue());
    }
    values.putAll(other.values());
    busyNanos.addAndGet(other.busyNanos.get());
    started = started || other.started;
    errorMessage = other.errorMessage == null ? errorMessage : other.errorMessage;
    rejectsFile = other.rejectsFile == null ? rejectsFile : other.rejectsFile;
  }

  public synchronized void beginIteration() {
    iterationStarts.push(counters());
  }

  public synchronized void endIteration() {
    iterationStarts.pop();
  }

  /** The time that threads spent in the component, added up. */
  public AtomicLong busyNanos() {
    return busyNanos;
  }

  public void start() {
    started = true;
  }

  public boolean hasStarted() {
    return started;
  }

  /** Why the component failed, or else why it last rejected a row. */
  public @Nullable String errorMessage() {
    return errorMessage;
  }

  public void errorMessage(String message) {
    errorMessage = message;
  }

  public @Nullable Path rejectsFile() {
    return rejectsFile;
  }

  public void rejectsFile(Path file) {
    rejectsFile = file;
  }
}
