package io.millrace.ojai.driver.spi;

import org.jspecify.annotations.Nullable;

/**
 * Any number of changes to one table, inside a transaction. They are sorted by key first, so that
 * the table is read and written once, in order. It serves one thread at a time.
 */
public interface Bulk extends AutoCloseable {
  /** Decides what an entry does to its key. The entries of one key come in the order of adding. */
  interface Change {
    /**
     * Returns the key's new value, which is null to remove it, or {@code current} to leave it.
     *
     * @param number how many entries were added before this one
     * @param given the entry's value
     */
    byte @Nullable [] apply(long number, byte[] key, byte @Nullable [] current, byte[] given);
  }

  /** Keeps entries, which must not change from now on. Nothing shows in the table yet. */
  void add(Entries entries);

  /** Applies all that were added. It can be called once. */
  void apply(Change change);

  @Override
  void close();
}
