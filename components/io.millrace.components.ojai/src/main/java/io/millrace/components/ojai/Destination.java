package io.millrace.components.ojai;

import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.Value;
import org.ojai.base.DocumentStreamBase;
import org.ojai.store.DocumentMutation;
import org.ojai.store.DocumentStore;
import org.ojai.store.QueryCondition;
import org.ojai.store.exceptions.DocumentNotFoundException;
import org.ojai.store.exceptions.FailedOp;
import org.ojai.store.exceptions.MultiOpException;
import org.ojai.store.exceptions.StoreException;

/** A table that documents are sent to, and the count of those that it has taken. */
final class Destination {

  private final DocumentStore store;
  private long written;

  /** Told of each document that the store refused. It throws to stop the sending. */
  interface Refusals {
    void refused(int index, Exception cause);
  }

  Destination(DocumentStore store) {
    this.store = store;
  }

  DocumentStore store() {
    return store;
  }

  long written() {
    return written;
  }

  void update(Value id, QueryCondition exists, DocumentMutation mutation) {
    if (!store.checkAndUpdate(id, exists, mutation)) {
      throw new DocumentNotFoundException();
    }
    written++;
  }

  /** A bulk call stops at a refusal and leaves the rest unread, so the next one goes on there. */
  void send(OjaiOutput.DataAction action, List<Document> documents, Refusals refusals) {
    int done = 0;
    while (done < documents.size()) {
      ListIterator<Document> rest = documents.listIterator(done);
      SortedMap<Integer, Exception> failures = new TreeMap<>();
      try (DocumentStream stream = streamOf(rest)) {
        call(action, stream);
        store.flush();
      } catch (MultiOpException e) {
        failures = locate(e, documents, done, rest.nextIndex());
      }
      if (rest.nextIndex() == done) {
        throw new StoreException("the driver took none of the documents that it was given");
      }
      written += rest.nextIndex() - done - failures.size();
      done = rest.nextIndex();
      failures.forEach(refusals::refused);
    }
    store.flush();
  }

  private void call(OjaiOutput.DataAction action, DocumentStream stream) {
    switch (action) {
      case INSERT, REPLACE -> store.insert(stream);
      case INSERT_OR_REPLACE -> store.insertOrReplace(stream);
      case REPLACE_EXISTING -> store.replace(stream);
      case DELETE -> store.delete(stream);
      case UPDATE -> throw new IllegalArgumentException("updates are sent one by one");
    }
  }

  private static DocumentStream streamOf(Iterator<Document> documents) {
    return new DocumentStreamBase() {
      @Override
      protected Iterator<Document> iteratorDerived() {
        return documents;
      }
    };
  }

  /** Finds which of the documents just read have failed. If that is unclear, the job stops. */
  private static SortedMap<Integer, Exception> locate(
      MultiOpException e, List<Document> documents, int from, int to) {
    SortedMap<Integer, Exception> failures = new TreeMap<>();
    Iterator<FailedOp> failed = e.iterator();
    while (failed != null && failed.hasNext()) {
      FailedOp operation = failed.next();
      Document document = operation.getDocument();
      if (document == null || operation.getException() == null) {
        throw e;
      }
      int index = lastIndex(from, to, i -> documents.get(i) == document);
      if (index < 0) {
        // A driver may hand back a copy. Of two documents with one _id, the later is refused.
        Object id = idOf(document);
        index =
            lastIndex(
                from,
                to,
                i -> !failures.containsKey(i) && Objects.equals(id, idOf(documents.get(i))));
      }
      if (index < 0) {
        throw e;
      }
      failures.put(index, operation.getException());
    }
    if (failures.isEmpty()) {
      throw e;
    }
    return failures;
  }

  private static int lastIndex(int from, int to, IntPredicate test) {
    for (int index = to - 1; index >= from; index--) {
      if (test.test(index)) {
        return index;
      }
    }
    return -1;
  }

  private static @Nullable Object idOf(Document document) {
    Value id = document.getValue(OjaiValues.idPath());
    return id == null ? null : id.getObject();
  }
}
