package io.millrace.ojai.driver;

import static java.util.Objects.requireNonNull;

import io.millrace.ojai.driver.document.DocumentCodec;
import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.document.PackedDocument;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.ojai.driver.query.Condition;
import io.millrace.ojai.driver.query.Mutator;
import io.millrace.ojai.driver.query.Search;
import io.millrace.ojai.driver.spi.Storage;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.FieldPath;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.DocumentMutation;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.QueryResult;
import org.ojai.store.exceptions.DocumentExistsException;
import org.ojai.store.exceptions.DocumentNotFoundException;
import org.ojai.store.exceptions.FailedOp;
import org.ojai.store.exceptions.MultiOpException;

/** The documents of one table. */
final class TableStore extends StoreOverloads {

  private final DriverConnection connection;
  private final String table;
  private final AtomicBoolean tracking = new AtomicBoolean();
  private volatile boolean closed;

  TableStore(DriverConnection connection, String table) {
    this.connection = connection;
    this.table = table;
  }

  private Storage storage() {
    if (closed) {
      throw new IllegalStateException("the store " + table + " is closed");
    }
    return connection.storage();
  }

  @Override
  @Nullable Document findOne(Object id, Search search) {
    byte[] key = Keys.of(id);
    byte[] stored = storage().get(table, key);
    if (stored == null) {
      return null;
    }
    Map<String, @Nullable Object> document = DocumentCodec.decode(key, stored);
    return search.filter().test(document) ? Trees.toDocument(search.project(document)) : null;
  }

  @Override
  public QueryResult find(Query query) {
    return Search.of(query).run(storage(), table);
  }

  private static byte[] keyOf(@Nullable Object id, Document document) {
    PackedDocument packed = PackedDocument.in(document);
    if (id == null && packed != null) {
      return packed.key();
    }
    Object own = Trees.idOf(document);
    Object given = id == null ? own : id;
    byte[] key = Keys.of(given);
    if (id != null && own != null && !Arrays.equals(key, Keys.of(own))) {
      throw new IllegalArgumentException("the document's _id differs from the one given");
    }
    return key;
  }

  @Override
  void write(Write kind, @Nullable Object id, Document document) {
    byte[] key = keyOf(id, document);
    switch (kind) {
      case INSERT -> {
        if (!storage().swap(table, key, null, DocumentCodec.encode(document))) {
          throw exists(table, key);
        }
      }
      case REPLACE -> {
        byte[] stored;
        do {
          stored = storage().get(table, key);
          if (stored == null) {
            throw notFound(table, key);
          }
        } while (!storage().swap(table, key, stored, DocumentCodec.encode(document)));
      }
      case INSERT_OR_REPLACE -> storage().put(table, key, DocumentCodec.encode(document));
      case DELETE -> storage().put(table, key, null);
    }
  }

  static OjaiException exists(String table, byte[] key) {
    return new DocumentExistsException(table + " already has the _id " + Keys.show(key));
  }

  static OjaiException notFound(String table, byte[] key) {
    return new DocumentNotFoundException(table + " has no _id " + Keys.show(key));
  }

  @Override
  void writeAll(Write kind, DocumentStream documents, @Nullable FieldPath keyField) {
    if ((kind == Write.INSERT || kind == Write.REPLACE)
        && storage() instanceof Storage.Remote remote) {
      new GroupedWrites(remote, table, kind == Write.REPLACE)
          .write(
              documents,
              document -> keyOf(keyField == null ? null : idAt(keyField, document), document));
      return;
    }
    for (Document document : documents) {
      try {
        write(kind, keyField == null ? null : idAt(keyField, document), document);
      } catch (Storage.Remote.BufferLost e) {
        throw e;
      } catch (OjaiException | IllegalArgumentException e) {
        throw new MultiOpException(e.getMessage(), e, List.of(new FailedOp(document, e)));
      }
    }
  }

  @Override
  void remove(Object id) {
    storage().put(table, Keys.of(id), null);
  }

  /** A missing document is created, as OJAI prescribes for increments. */
  @Override
  void mutate(Object id, DocumentMutation mutation) {
    byte[] key = Keys.of(id);
    byte[] stored;
    Map<String, @Nullable Object> document;
    do {
      stored = storage().get(table, key);
      document = stored == null ? new LinkedHashMap<>() : DocumentCodec.decode(key, stored);
    } while (!storage().swap(table, key, stored, mutated(document, mutation)));
  }

  @Override
  boolean mutateIf(Object id, QueryCondition condition, DocumentMutation mutation) {
    return change(Keys.of(id), Condition.filterOf(condition), found -> mutated(found, mutation));
  }

  @Override
  boolean removeIf(Object id, QueryCondition condition) {
    return change(Keys.of(id), Condition.filterOf(condition), found -> null);
  }

  @Override
  boolean replaceIf(Object id, QueryCondition condition, Document document) {
    return change(
        keyOf(requireNonNull(id), document),
        Condition.filterOf(condition),
        found -> DocumentCodec.encode(document));
  }

  private static byte[] mutated(Map<String, @Nullable Object> document, DocumentMutation mutation) {
    Mutator.apply(mutation, document);
    return DocumentCodec.encode(document);
  }

  /** Changes a document that exists and passes a test, and tries again if another writer won. */
  private boolean change(byte[] key, Predicate<@Nullable Object> test, Change change) {
    while (true) {
      byte[] stored = storage().get(table, key);
      if (stored == null) {
        return false;
      }
      Map<String, @Nullable Object> document = DocumentCodec.decode(key, stored);
      if (!test.test(document)) {
        return false;
      }
      if (storage().swap(table, key, stored, change.of(document))) {
        return true;
      }
    }
  }

  private interface Change {
    byte @Nullable [] of(Map<String, @Nullable Object> found);
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public void flush() {
    storage().flush();
  }

  @Override
  public void beginTrackingWrites() {
    if (!tracking.compareAndSet(false, true)) {
      throw new IllegalStateException("writes are being tracked already");
    }
  }

  @Override
  public void beginTrackingWrites(String previousWritesContext) {
    Search.checkWritesContext(previousWritesContext);
    beginTrackingWrites();
  }

  @Override
  public String endTrackingWrites() {
    clearTrackedWrites();
    flush();
    return Search.WRITES_CONTEXT;
  }

  @Override
  public void clearTrackedWrites() {
    if (!tracking.compareAndSet(true, false)) {
      throw new IllegalStateException("writes are not being tracked");
    }
  }

  @Override
  public void close() {
    if (!closed && !connection.isClosed()) {
      flush();
    }
    closed = true;
  }
}
