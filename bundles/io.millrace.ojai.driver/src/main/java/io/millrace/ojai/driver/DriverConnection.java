package io.millrace.ojai.driver;

import io.millrace.ojai.driver.spi.Bulk;
import io.millrace.ojai.driver.spi.Storage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.ojai.Document;
import org.ojai.DocumentBuilder;
import org.ojai.store.Connection;
import org.ojai.store.DocumentMutation;
import org.ojai.store.DocumentStore;
import org.ojai.store.Driver;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.ValueBuilder;
import org.ojai.store.exceptions.StoreExistsException;
import org.ojai.store.exceptions.StoreNotFoundException;

/** A connection to one back end. */
final class DriverConnection implements Connection, StoreAdmin {
  private final Driver driver;
  private final Storage storage;
  private final AtomicBoolean closed = new AtomicBoolean();

  DriverConnection(Driver driver, Storage storage) {
    this.driver = driver;
    this.storage = storage;
  }

  Storage storage() {
    if (closed.get()) {
      throw new IllegalStateException("the connection is closed");
    }
    return storage;
  }

  @Override
  public DocumentStore createStore(String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a store needs a name");
    }
    if (!storage().create(name)) {
      throw new StoreExistsException(name);
    }
    return new TableStore(this, name);
  }

  @Override
  public DocumentStore createStore(String name, Document options) {
    return createStore(name);
  }

  @Override
  public boolean deleteStore(String name) {
    return storage().drop(name);
  }

  @Override
  public boolean storeExists(String name) {
    return storage().exists(name);
  }

  @Override
  public DocumentStore getStore(String name) {
    if (!storeExists(name)) {
      throw new StoreNotFoundException(name);
    }
    return new TableStore(this, name);
  }

  @Override
  public DocumentStore getStore(String name, Document options) {
    return getStore(name);
  }

  @Override
  public List<String> storeNames() {
    return storage().tables();
  }

  @Override
  public void truncateStore(String name) {
    storage().truncate(name);
  }

  @Override
  public boolean supportsTransactions() {
    return storage instanceof Storage.Transactional;
  }

  private Storage.Transactional transactional() {
    if (storage() instanceof Storage.Transactional transactional) {
      return transactional;
    }
    throw new UnsupportedOperationException("this back end has no transactions");
  }

  @Override
  public void begin(Duration wait) {
    transactional().begin(wait);
  }

  @Override
  public Bulk bulk(String name) {
    return transactional().bulk(name);
  }

  @Override
  public void prepare() {
    transactional().prepare();
  }

  @Override
  public void commit() {
    transactional().commit();
  }

  @Override
  public void rollback() {
    transactional().rollback();
  }

  @Override
  public ValueBuilder getValueBuilder() {
    return driver.getValueBuilder();
  }

  @Override
  public Document newDocument() {
    return driver.newDocument();
  }

  @Override
  public Document newDocument(String json) {
    return driver.newDocument(json);
  }

  @Override
  public Document newDocument(Map<String, Object> fields) {
    return driver.newDocument(fields);
  }

  @Override
  public Document newDocument(Object bean) {
    return driver.newDocument(bean);
  }

  @Override
  public DocumentBuilder newDocumentBuilder() {
    return driver.newDocumentBuilder();
  }

  @Override
  public DocumentMutation newMutation() {
    return driver.newMutation();
  }

  @Override
  public QueryCondition newCondition() {
    return driver.newCondition();
  }

  @Override
  public Query newQuery() {
    return driver.newQuery();
  }

  @Override
  public Query newQuery(String json) {
    return driver.newQuery(json);
  }

  @Override
  public Driver getDriver() {
    return driver;
  }

  boolean isClosed() {
    return closed.get();
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      storage.close();
    }
  }
}
