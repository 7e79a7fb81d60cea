package io.millrace.ojai.driver.embedded;

import io.millrace.ojai.driver.spi.Bulk;
import io.millrace.ojai.driver.spi.Scan;
import io.millrace.ojai.driver.spi.Storage;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.store.exceptions.StoreNotFoundException;

/** One connection's view of a {@link Folder}, whose monitor guards every call. */
final class EmbeddedStorage implements Storage.Transactional {
  private final Folder folder;
  private final Duration wait;
  private final long bufferBytes;

  /** Null outside a transaction. A draft that failed stays here until it is rolled back. */
  private @Nullable Draft transaction;

  /** The shared draft that holds this connection's latest writes outside a transaction. */
  private @Nullable Draft unflushed;

  EmbeddedStorage(Folder folder, Duration wait, long bufferBytes) {
    this.folder = folder;
    this.wait = wait;
    this.bufferBytes = bufferBytes;
  }

  private Tables reading() {
    return transaction != null ? transaction.checkUsable() : folder.visible();
  }

  private Draft writing() {
    if (transaction != null) {
      return transaction.checkUsable();
    }
    if (unflushed != null) {
      unflushed.checkUsable();
    }
    unflushed = folder.sharedDraft(wait, bufferBytes);
    return unflushed;
  }

  @Override
  public List<String> tables() {
    synchronized (folder) {
      return List.copyOf(reading().names());
    }
  }

  @Override
  public boolean exists(String table) {
    synchronized (folder) {
      return reading().names().contains(table);
    }
  }

  @Override
  public boolean create(String table) {
    return administer(draft -> draft.create(table));
  }

  @Override
  public boolean drop(String table) {
    return administer(draft -> draft.drop(table));
  }

  @Override
  public void truncate(String table) {
    if (!administer(draft -> draft.drop(table) && draft.create(table))) {
      throw new StoreNotFoundException(table);
    }
  }

  private boolean administer(Predicate<Draft> change) {
    synchronized (folder) {
      boolean changed = change.test(writing());
      flush();
      return changed;
    }
  }

  @Override
  public byte @Nullable [] get(String table, byte[] key) {
    synchronized (folder) {
      return reading().table(table).get(key);
    }
  }

  @Override
  public void put(String table, byte[] key, byte @Nullable [] value) {
    synchronized (folder) {
      writing().put(table, key, value);
    }
  }

  @Override
  public boolean swap(
      String table, byte[] key, byte @Nullable [] expected, byte @Nullable [] value) {
    synchronized (folder) {
      Draft draft = writing();
      if (!Arrays.equals(draft.table(table).get(key), expected)) {
        return false;
      }
      draft.put(table, key, value);
      return true;
    }
  }

  @Override
  public Scan scan(String table, byte @Nullable [] first, byte @Nullable [] last) {
    synchronized (folder) {
      return reading().table(table).scan(first, last);
    }
  }

  @Override
  public void flush() {
    synchronized (folder) {
      Draft written = unflushed;
      unflushed = null;
      if (written != null) {
        folder.commit(written);
      }
    }
  }

  @Override
  public void begin(Duration patience) {
    synchronized (folder) {
      if (transaction != null) {
        throw new IllegalStateException("a transaction is open already");
      }
      flush();
      transaction = folder.privateDraft(patience, bufferBytes);
    }
  }

  private Draft openTransaction() {
    if (transaction == null) {
      throw new IllegalStateException("no transaction is open");
    }
    return transaction;
  }

  @Override
  public Bulk bulk(String table) {
    synchronized (folder) {
      return new SortedBulk(folder, openTransaction(), table, bufferBytes);
    }
  }

  @Override
  public void prepare() {
    synchronized (folder) {
      openTransaction().prepare();
    }
  }

  @Override
  public void commit() {
    synchronized (folder) {
      folder.commit(openTransaction());
      transaction = null;
    }
  }

  @Override
  public void rollback() {
    synchronized (folder) {
      if (transaction != null) {
        folder.end(transaction);
        transaction = null;
      }
    }
  }

  @Override
  public void close() {
    try {
      rollback();
      flush();
    } finally {
      folder.release();
    }
  }
}
