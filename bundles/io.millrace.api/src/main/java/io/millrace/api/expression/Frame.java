package io.millrace.api.expression;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The batches that expressions read, row for row alongside each other, and which rows failed. */
public final class Frame {
  /** Why an expression failed for a row. */
  public record Failure(String code, String message) {}

  private final int size;
  private final Map<String, Batch> batches = new HashMap<>();
  private @Nullable Failure @Nullable [] failures;

  public Frame(int size) {
    this.size = size;
  }

  /** A frame whose one variable is {@code row}. */
  public static Frame of(Batch rows) {
    return new Frame(rows.size()).bind(Expression.ROW, rows);
  }

  /** Gives a variable its rows, in place of any that it had. */
  public Frame bind(String variable, Batch batch) {
    batches.put(variable, batch);
    return this;
  }

  public int size() {
    return size;
  }

  public Set<String> variables() {
    return batches.keySet();
  }

  public Batch batch(String variable) {
    return requireNonNull(batches.get(variable), variable);
  }

  /** Returns a new frame of the given rows of every variable, none of them failed. */
  public Frame select(int[] rows, int count) {
    Frame selected = new Frame(count);
    for (Map.Entry<String, Batch> variable : batches.entrySet()) {
      selected.bind(variable.getKey(), variable.getValue().select(rows, count));
    }
    return selected;
  }

  /** Marks a row as failed. It keeps its first failure. */
  public void fail(int row, Failure failure) {
    if (failures == null) {
      failures = new Failure[size];
    }
    if (failures[row] == null) {
      failures[row] = failure;
    }
  }

  public boolean hasFailures() {
    return failures != null;
  }

  public @Nullable Failure failure(int row) {
    return failures == null ? null : failures[row];
  }
}
