package io.millrace.runtime.state;

import io.millrace.api.Memory;

/** The bytes that a run's components may hold between them. */
public final class MemoryBudget {
  private static final long ALWAYS_GRANTED = 4 << 20;

  private final long budget;
  private long used;

  public MemoryBudget(long budget) {
    this.budget = budget;
  }

  public Memory open() {
    return new Account();
  }

  private final class Account implements Memory {
    private long reserved;

    @Override
    public long budget() {
      return budget;
    }

    @Override
    public long reserved() {
      synchronized (MemoryBudget.this) {
        return reserved;
      }
    }

    @Override
    public boolean tryReserve(long bytes) {
      synchronized (MemoryBudget.this) {
        if (used + bytes > budget && reserved + bytes > Math.min(budget, ALWAYS_GRANTED)) {
          return false;
        }
        reserve(bytes);
        return true;
      }
    }

    @Override
    public void reserve(long bytes) {
      synchronized (MemoryBudget.this) {
        reserved += bytes;
        used += bytes;
      }
    }

    @Override
    public void release(long bytes) {
      synchronized (MemoryBudget.this) {
        reserve(-Math.min(bytes, reserved));
      }
    }

    @Override
    public void close() {
      release(Long.MAX_VALUE);
    }
  }
}
