package io.millrace.ojai.driver.spi;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.exceptions.StoreException;

/**
 * Named tables of byte strings, ordered by their keys as unsigned bytes. Neither a key nor a value
 * is ever empty, and no array changes once it has been passed in or out. It is safe for many
 * threads. Where a table is missing, methods throw {@link StoreNotFoundException}.
 */
public interface Storage extends AutoCloseable {
  /** The tables' names, in order. */
  List<String> tables();

  boolean exists(String table);

  /** Returns false if the table is there already. */
  boolean create(String table);

  /** Returns false if the table is not there. */
  boolean drop(String table);

  void truncate(String table);

  byte @Nullable [] get(String table, byte[] key);

  /** Sets a key's value; null removes the key. */
  void put(String table, byte[] key, byte @Nullable [] value);

  /** Does a {@link #put} only if the key has the expected value, in one step. */
  boolean swap(String table, byte[] key, byte @Nullable [] expected, byte @Nullable [] value);

  /** Reads the keys from one to another, both included; null leaves that end open. */
  Scan scan(String table, byte @Nullable [] first, byte @Nullable [] last);

  /** Makes the writes so far durable, unless they belong to a transaction. */
  void flush();

  /** Flushes, or rolls back an open transaction. */
  @Override
  void close();

  /** Implemented by a storage for which each call is a round trip. */
  interface Remote extends Storage {
    /** The arguments of one {@link #swap}. */
    record Swap(byte[] key, byte @Nullable [] expected, byte[] value) {}

    /** A failure to send buffered writes, which is no fault of the document at hand. */
    final class BufferLost extends StoreException {
      public BufferLost(OjaiException cause) {
        super(cause.getMessage(), cause);
      }
    }

    /** Throws what a write of this key and value would, and writes nothing. */
    void checkSize(byte[] key, byte[] value);

    List<byte @Nullable []> getAll(String table, List<byte[]> keys);

    /** Swaps distinct keys, each in a step of its own, and returns which had what was expected. */
    boolean[] swapAll(String table, List<Swap> swaps);
  }

  /** Implemented by a storage that has transactions, as {@code StoreAdmin} describes them. */
  interface Transactional extends Storage {
    void begin(Duration wait);

    Bulk bulk(String table);

    void prepare();

    void commit();

    void rollback();
  }
}
