package io.millrace.ojai.driver;

import io.millrace.ojai.driver.spi.Bulk;
import java.time.Duration;
import java.util.List;

/**
 * What OJAI lacks: listing and emptying stores, and all-or-nothing commit. Every connection of
 * {@link MillraceDriver} implements it.
 */
public interface StoreAdmin {
  /** The stores' names, in order. */
  List<String> storeNames();

  /** Deletes all of a store's documents. */
  void truncateStore(String name);

  /** Whether the back end has transactions. If not, the methods below throw. */
  boolean supportsTransactions();

  /**
   * Starts a transaction. Until it commits, only this connection sees what it writes, creates,
   * truncates and deletes. Closing the connection rolls it back.
   *
   * @param wait how long to wait for another writer to finish
   * @throws StoreBusyException if that one is still writing
   */
  void begin(Duration wait);

  /**
   * Starts changes to a store, in the form in which this driver stores documents. It needs a
   * transaction.
   */
  Bulk bulk(String name);

  /** Does the costly part of a commit, which can fail for lack of space, and shows nothing yet. */
  void prepare();

  /** Makes all of the transaction's changes durable and visible at once. */
  void commit();

  /** Discards the transaction, if one is open. */
  void rollback();
}
