package io.millrace.components.ojai;

import io.millrace.api.RunContext;
import io.millrace.api.Transaction;
import io.millrace.ojai.driver.StoreAdmin;
import java.time.Duration;
import org.ojai.store.Connection;

/** A subjob's writes to one store, with the best guarantee that its driver allows. */
interface StoreTransaction extends Transaction {
  static StoreTransaction of(Database database, RunContext context) {
    return database.connection() instanceof StoreAdmin admin && admin.supportsTransactions()
        ? new AtomicWrites(database, admin, context)
        : new DirectWrites(database, context);
  }

  Database database();

  /** Called by each sink when its turn comes. */
  void begin(Duration wait);

  /** The connection that shows a table as the earlier sinks have left it. */
  Connection connectionFor(String table);

  void create(String table);

  /** With {@code recreate} the table is dropped and created, so its own settings go too. */
  void empty(String table, boolean recreate);

  Destination open(String table);
}
