package io.millrace.components.ojai;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Rejects;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.components.ojai.RowEncoder.Encoded;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.text.ValueText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import org.ojai.DocumentStream;
import org.ojai.exceptions.EncodingException;
import org.ojai.exceptions.OjaiException;
import org.ojai.exceptions.TypeException;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.exceptions.DocumentExistsException;
import org.ojai.store.exceptions.DocumentNotFoundException;
import org.ojai.store.exceptions.IllegalMutationException;
import org.ojai.store.exceptions.StoreException;

/**
 * The table of an open {@link OjaiOutput}: what is done to it first, and to the rows that it
 * refuses.
 */
record Target(
    String table, OjaiOutput.Settings settings, StoreTransaction transaction, SinkContext context) {
  static Target open(OjaiOutput.Settings settings, SinkContext context) throws Exception {
    String url = OjaiUrl.resolve(settings.url(), context);
    MaprSettings mapr = url.startsWith(OjaiUrl.MAPR) ? settings.mapr() : null;
    Cluster cluster = url.startsWith(OjaiUrl.HBASE) ? settings.cluster() : null;
    StoreTransaction transaction =
        context.transaction(
            Arrays.asList(url, mapr, cluster),
            StoreTransaction.class,
            () -> StoreTransaction.of(Database.connect(url, mapr, cluster, context), context));
    String table = transaction.database().path(settings.table());
    if (transaction instanceof DirectWrites
        && transaction.database().tablesBeingRead(context).contains(table)) {
      context.waitForSources();
    }
    return new Target(table, settings, transaction, context);
  }

  /** Carries out the action on the table, when it is the sink's turn. */
  Destination begin() {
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
      return transaction.open(table);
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

  static void rejectMisfit(Batch batch, int row, Exception cause, Rejects rejects) {
    String code = cause instanceof ValueException own ? own.code() : ValueException.DOES_NOT_FIT;
    rejects.reject(batch, row, code, String.valueOf(cause.getMessage()));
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
