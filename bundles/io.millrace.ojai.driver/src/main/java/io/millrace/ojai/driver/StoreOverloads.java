package io.millrace.ojai.driver;

import io.millrace.ojai.driver.query.Mutation;
import io.millrace.ojai.driver.query.Search;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.DocumentMutation;
import org.ojai.store.DocumentStore;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;

/** Reduces the many spellings of {@link DocumentStore}'s operations to one each. */
@SuppressWarnings("deprecation") // The interface still demands its deprecated methods.
abstract class StoreOverloads implements DocumentStore {
  enum Write {
    INSERT,
    REPLACE,
    INSERT_OR_REPLACE,
    DELETE
  }

  abstract @Nullable Document findOne(Object id, Search search);

  /** With no {@code id}, the document's own counts. */
  abstract void write(Write kind, @Nullable Object id, Document document);

  /** Stops at the first document that fails, and leaves the rest in the stream. */
  abstract void writeAll(Write kind, DocumentStream documents, @Nullable FieldPath keyField);

  abstract void remove(Object id);

  abstract void mutate(Object id, DocumentMutation mutation);

  abstract boolean mutateIf(Object id, QueryCondition condition, DocumentMutation mutation);

  abstract boolean removeIf(Object id, QueryCondition condition);

  abstract boolean replaceIf(Object id, QueryCondition condition, Document document);

  static Value idAt(FieldPath keyField, Document document) {
    Value id = document.getValue(keyField);
    if (id == null) {
      throw new IllegalArgumentException("the document has no field " + keyField.asPathString());
    }
    return id;
  }

  @Override
  public @Nullable Document findById(String id) {
    return findOne(id, new Search());
  }

  @Override
  public @Nullable Document findById(String id, String... paths) {
    return findOne(id, new Search().select(paths));
  }

  @Override
  public @Nullable Document findById(String id, FieldPath... paths) {
    return findOne(id, new Search().select(paths));
  }

  @Override
  public @Nullable Document findById(String id, QueryCondition condition) {
    return findOne(id, new Search().where(condition));
  }

  @Override
  public @Nullable Document findById(String id, QueryCondition condition, String... paths) {
    return findOne(id, new Search().where(condition).select(paths));
  }

  @Override
  public @Nullable Document findById(String id, QueryCondition condition, FieldPath... paths) {
    return findOne(id, new Search().where(condition).select(paths));
  }

  @Override
  public @Nullable Document findById(Value id) {
    return findOne(id, new Search());
  }

  @Override
  public @Nullable Document findById(Value id, String... paths) {
    return findOne(id, new Search().select(paths));
  }

  @Override
  public @Nullable Document findById(Value id, FieldPath... paths) {
    return findOne(id, new Search().select(paths));
  }

  @Override
  public @Nullable Document findById(Value id, QueryCondition condition) {
    return findOne(id, new Search().where(condition));
  }

  @Override
  public @Nullable Document findById(Value id, QueryCondition condition, String... paths) {
    return findOne(id, new Search().where(condition).select(paths));
  }

  @Override
  public @Nullable Document findById(Value id, QueryCondition condition, FieldPath... paths) {
    return findOne(id, new Search().where(condition).select(paths));
  }

  @Override
  public DocumentStream find() {
    return find(new Search());
  }

  @Override
  public DocumentStream find(String... paths) {
    return find(new Search().select(paths));
  }

  @Override
  public DocumentStream find(FieldPath... paths) {
    return find(new Search().select(paths));
  }

  @Override
  public DocumentStream find(QueryCondition condition) {
    return find(new Search().where(condition));
  }

  @Override
  public DocumentStream find(QueryCondition condition, String... paths) {
    return find(new Search().where(condition).select(paths));
  }

  @Override
  public DocumentStream find(QueryCondition condition, FieldPath... paths) {
    return find(new Search().where(condition).select(paths));
  }

  @Override
  public DocumentStream findQuery(Query query) {
    return find(query);
  }

  @Override
  public DocumentStream findQuery(String json) {
    return find(Search.parse(json));
  }

  @Override
  public void insert(String id, Document document) {
    write(Write.INSERT, id, document);
  }

  @Override
  public void insert(Value id, Document document) {
    write(Write.INSERT, id, document);
  }

  @Override
  public void insert(Document document) {
    write(Write.INSERT, null, document);
  }

  @Override
  public void insert(Document document, FieldPath keyField) {
    write(Write.INSERT, idAt(keyField, document), document);
  }

  @Override
  public void insert(Document document, String keyField) {
    insert(document, FieldPath.parseFrom(keyField));
  }

  @Override
  public void insert(DocumentStream documents) {
    writeAll(Write.INSERT, documents, null);
  }

  @Override
  public void insert(DocumentStream documents, FieldPath keyField) {
    writeAll(Write.INSERT, documents, keyField);
  }

  @Override
  public void insert(DocumentStream documents, String keyField) {
    insert(documents, FieldPath.parseFrom(keyField));
  }

  @Override
  public void replace(String id, Document document) {
    write(Write.REPLACE, id, document);
  }

  @Override
  public void replace(Value id, Document document) {
    write(Write.REPLACE, id, document);
  }

  @Override
  public void replace(Document document) {
    write(Write.REPLACE, null, document);
  }

  @Override
  public void replace(Document document, FieldPath keyField) {
    write(Write.REPLACE, idAt(keyField, document), document);
  }

  @Override
  public void replace(Document document, String keyField) {
    replace(document, FieldPath.parseFrom(keyField));
  }

  @Override
  public void replace(DocumentStream documents) {
    writeAll(Write.REPLACE, documents, null);
  }

  @Override
  public void replace(DocumentStream documents, FieldPath keyField) {
    writeAll(Write.REPLACE, documents, keyField);
  }

  @Override
  public void replace(DocumentStream documents, String keyField) {
    replace(documents, FieldPath.parseFrom(keyField));
  }

  @Override
  public void insertOrReplace(String id, Document document) {
    write(Write.INSERT_OR_REPLACE, id, document);
  }

  @Override
  public void insertOrReplace(Value id, Document document) {
    write(Write.INSERT_OR_REPLACE, id, document);
  }

  @Override
  public void insertOrReplace(Document document) {
    write(Write.INSERT_OR_REPLACE, null, document);
  }

  @Override
  public void insertOrReplace(Document document, FieldPath keyField) {
    write(Write.INSERT_OR_REPLACE, idAt(keyField, document), document);
  }

  @Override
  public void insertOrReplace(Document document, String keyField) {
    insertOrReplace(document, FieldPath.parseFrom(keyField));
  }

  @Override
  public void insertOrReplace(DocumentStream documents) {
    writeAll(Write.INSERT_OR_REPLACE, documents, null);
  }

  @Override
  public void insertOrReplace(DocumentStream documents, FieldPath keyField) {
    writeAll(Write.INSERT_OR_REPLACE, documents, keyField);
  }

  @Override
  public void insertOrReplace(DocumentStream documents, String keyField) {
    insertOrReplace(documents, FieldPath.parseFrom(keyField));
  }

  @Override
  public void delete(String id) {
    remove(id);
  }

  @Override
  public void delete(Value id) {
    remove(id);
  }

  @Override
  public void delete(Document document) {
    write(Write.DELETE, null, document);
  }

  @Override
  public void delete(Document document, FieldPath keyField) {
    write(Write.DELETE, idAt(keyField, document), document);
  }

  @Override
  public void delete(Document document, String keyField) {
    delete(document, FieldPath.parseFrom(keyField));
  }

  @Override
  public void delete(DocumentStream documents) {
    writeAll(Write.DELETE, documents, null);
  }

  @Override
  public void delete(DocumentStream documents, FieldPath keyField) {
    writeAll(Write.DELETE, documents, keyField);
  }

  @Override
  public void delete(DocumentStream documents, String keyField) {
    delete(documents, FieldPath.parseFrom(keyField));
  }

  @Override
  public void update(String id, DocumentMutation mutation) {
    mutate(id, mutation);
  }

  @Override
  public void update(Value id, DocumentMutation mutation) {
    mutate(id, mutation);
  }

  @Override
  public void increment(String id, String field, byte amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(String id, String field, short amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(String id, String field, int amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(String id, String field, long amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(String id, String field, float amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(String id, String field, double amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(String id, String field, BigDecimal amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(Value id, String field, byte amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(Value id, String field, short amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(Value id, String field, int amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(Value id, String field, long amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(Value id, String field, float amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(Value id, String field, double amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public void increment(Value id, String field, BigDecimal amount) {
    mutate(id, new Mutation().increment(field, amount));
  }

  @Override
  public boolean checkAndMutate(String id, QueryCondition condition, DocumentMutation mutation) {
    return mutateIf(id, condition, mutation);
  }

  @Override
  public boolean checkAndMutate(Value id, QueryCondition condition, DocumentMutation mutation) {
    return mutateIf(id, condition, mutation);
  }

  @Override
  public boolean checkAndDelete(String id, QueryCondition condition) {
    return removeIf(id, condition);
  }

  @Override
  public boolean checkAndDelete(Value id, QueryCondition condition) {
    return removeIf(id, condition);
  }

  @Override
  public boolean checkAndReplace(String id, QueryCondition condition, Document document) {
    return replaceIf(id, condition, document);
  }

  @Override
  public boolean checkAndReplace(Value id, QueryCondition condition, Document document) {
    return replaceIf(id, condition, document);
  }
}
