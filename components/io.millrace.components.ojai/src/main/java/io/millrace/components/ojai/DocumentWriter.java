package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.components.ojai.RowEncoder.Encoded;
import io.millrace.ojai.driver.document.FieldWriter;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.text.ValueText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.Value;
import org.ojai.exceptions.EncodingException;
import org.ojai.exceptions.OjaiException;
import org.ojai.exceptions.TypeException;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.QueryCondition;
import org.ojai.store.exceptions.DocumentExistsException;
import org.ojai.store.exceptions.DocumentNotFoundException;
import org.ojai.store.exceptions.IllegalMutationException;
import org.ojai.store.exceptions.StoreException;

/** An open {@link OjaiOutput}: it sends documents in groups, and rejects those that are refused. */
final class DocumentWriter implements Sink.Writer<DocumentWriter.Group> {
  private static final long MOST_HELD_BYTES = 2L << 20;

  private final OjaiOutput.Settings settings;
  private final SinkContext context;
  private final StoreTransaction transaction;
  private final RowEncoder encoder;
  private final String table;
  private final List<Encoded> held = new ArrayList<>();
  private long heldBytes;
  private @Nullable Destination destination;

  record Group(List<Encoded> documents, long bytes) {}

  private DocumentWriter(
      OjaiOutput.Settings settings, SinkContext context, StoreTransaction transaction) {
    this.settings = settings;
    this.context = context;
    this.transaction = transaction;
    encoder = new RowEncoder(settings, context.input(), transaction.database());
    table = transaction.database().path(settings.table());
  }

  static Sink.Writer<?> open(OjaiOutput.Settings settings, SinkContext context) throws Exception {
    String url = OjaiUrl.resolve(settings.url(), context);
    MaprSettings mapr = url.startsWith(OjaiUrl.MAPR) ? settings.mapr() : null;
    Cluster cluster = url.startsWith(OjaiUrl.HBASE) ? settings.cluster() : null;
    StoreTransaction transaction =
        context.transaction(
            Arrays.asList(url, mapr, cluster),
            StoreTransaction.class,
            () -> StoreTransaction.of(Database.connect(url, mapr, cluster, context), context));
    DocumentWriter writer = new DocumentWriter(settings, context, transaction);
    if (transaction instanceof DirectWrites
        && transaction.database().tablesBeingRead(context).contains(writer.table)) {
      context.waitForSources();
    }
    return settings.bulkWrite() && transaction instanceof AtomicWrites atomic
        ? new SortingWriter(writer, writer.encoder, settings.actionOnData(), atomic, context)
        : writer;
  }

  String table() {
    return table;
  }

  @Override
  public void begin() {
    boolean replacing = settings.actionOnData() == OjaiOutput.DataAction.REPLACE;
    try {
      transaction.begin(Duration.ofSeconds(settings.waitSeconds()));
      Connection connection = transaction.connectionFor(table);
      boolean exists = connection.storeExists(table);
      TableAction action = settings.actionOnTable();
      if (exists && action == TableAction.CREATE) {
        throw new JobException(
            "the table "
                + table
                + " exists already; set actionOnTable to createIfNotExists or dropIfExistsAndCreate");
      } else if (!exists && !action.createsMissingTable()) {
        throw transaction
            .database()
            .noSuchTable(table, " (actionOnTable: createIfNotExists would make it)");
      } else if (!exists) {
        transaction.create(table);
      } else if (action.discardsRows() || replacing) {
        if (hasDocuments(connection)) {
          context.discardsRowsOf("table " + table);
        }
        transaction.empty(table, action.discardsRows() && action != TableAction.TRUNCATE);
      }
      destination = transaction.open(table);
    } catch (OjaiException e) {
      throw Database.failure(table, e);
    }
  }

  private boolean hasDocuments(Connection connection) {
    try (DocumentStore store = connection.getStore(table);
        DocumentStream first = store.find(connection.newQuery().limit(1).build())) {
      return first.iterator().hasNext();
    } catch (StoreException e) {
      // A table that cannot be read is still guarded, and can still be loaded anew.
      return true;
    }
  }

  @Override
  public Group encode(Batch batch, Rejects rejects) {
    List<Encoded> documents = new ArrayList<>(batch.size());
    FieldWriter writer = new FieldWriter();
    for (int row = 0; row < batch.size(); row++) {
      try {
        documents.add(encoder.encode(batch, row, writer));
      } catch (ValueException | EncodingException | TypeException e) {
        rejectMisfit(batch, row, e, rejects);
      }
    }
    return new Group(documents, batch.bytes());
  }

  static void rejectMisfit(Batch batch, int row, Exception cause, Rejects rejects) {
    String code = cause instanceof ValueException own ? own.code() : ValueException.DOES_NOT_FIT;
    rejects.reject(batch, row, code, String.valueOf(cause.getMessage()));
  }

  @Override
  public void write(Group group, Rejects rejects) {
    int size = settings.bulkWrite() ? settings.bulkWriteSize() : 1;
    for (Encoded document : group.documents()) {
      held.add(document);
      if (held.size() >= size) {
        send(rejects);
      }
    }
    heldBytes += group.bytes();
    if (heldBytes >= MOST_HELD_BYTES) {
      send(rejects);
    }
  }

  @Override
  public void end(Rejects rejects) {
    send(rejects);
    requireNonNull(destination).store().close();
  }

  private void send(Rejects rejects) {
    if (held.isEmpty()) {
      return;
    }
    Destination to = requireNonNull(destination);
    try {
      if (settings.actionOnData() == OjaiOutput.DataAction.UPDATE) {
        update(to, rejects);
      } else {
        List<Document> documents = new ArrayList<>(held.size());
        held.forEach(encoded -> documents.add(requireNonNull(encoded.document())));
        to.send(
            settings.actionOnData(), documents, (index, e) -> refused(held.get(index), e, rejects));
      }
    } catch (OjaiException e) {
      throw Database.failure(table, e);
    }
    held.clear();
    heldBytes = 0;
  }

  /** OJAI has no bulk update, and its plain one would create a missing document. */
  private void update(Destination to, Rejects rejects) {
    Connection connection = transaction.database().connection();
    QueryCondition exists = connection.newCondition().exists(OjaiValues.idPath()).build();
    for (Encoded encoded : held) {
      try {
        Value id = OjaiValues.value(encoded.id(), connection.getValueBuilder(), connection);
        to.update(id, exists, requireNonNull(encoded.mutation()));
      } catch (OjaiException e) {
        refused(encoded, e, rejects);
      }
    }
    to.store().flush();
  }

  /** Rejects the row if the fault is its own; any other stops the job. */
  void refused(Encoded encoded, Exception cause, Rejects rejects) {
    if (cause instanceof DocumentExistsException) {
      if (!context.isLinked(Output.REJECT)) {
        throw unwantedDuplicate(encoded.id());
      }
      rejects.reject(encoded.batch(), encoded.row(), "DUPLICATE_ID", duplicate(encoded.id()));
    } else if (cause instanceof DocumentNotFoundException) {
      rejects.reject(
          encoded.batch(),
          encoded.row(),
          "ID_NOT_FOUND",
          "table " + table + " has no document with the _id " + quote(encoded.id()));
    } else if (cause instanceof EncodingException
        || cause instanceof TypeException
        || cause instanceof IllegalMutationException) {
      rejectMisfit(encoded.batch(), encoded.row(), cause, rejects);
    } else {
      throw Database.failure(table, cause);
    }
  }

  JobException unwantedDuplicate(Object id) {
    return new JobException(
        duplicate(id)
            + "; set actionOnData to insertOrReplace, or link "
            + context.componentId()
            + ".reject to take duplicates");
  }

  private String duplicate(Object id) {
    return "table " + table + " has a document with the _id " + quote(id) + " already";
  }

  private static String quote(Object id) {
    return ValueException.quote(
        id instanceof ByteBuffer bytes ? ValueText.format(Trees.bytesOf(bytes)) : id);
  }
}
