package io.millrace.components.jdbc.transaction;

import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.api.Transaction;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the components of one subjob do to one database: a transaction of their own, or their part
 * of one that JdbcConnection opened.
 */
public final class SubjobTransaction implements Transaction {
  private final UnitOfWork work;
  private final @Nullable SharedTransactions shared;
  private final Targets targets;
  private final List<String> components = new ArrayList<>();
  private final List<AutoCloseable> running = new ArrayList<>();

  private SubjobTransaction(UnitOfWork work, @Nullable SharedTransactions shared) {
    this.work = work;
    this.shared = shared;
    targets = new Targets(work);
  }

  /** Starts the work of an action, which must commit or abort it. */
  public static SubjobTransaction begin(Database database, boolean own, RunContext context)
      throws Exception {
    SharedTransactions all = SharedTransactions.of(context);
    UnitOfWork open = own ? null : all.find(database);
    SubjobTransaction transaction =
        open == null
            ? new SubjobTransaction(new UnitOfWork(database, context), null)
            : new SubjobTransaction(open, all);
    transaction.components.add(context.componentId());
    context.onCancel(transaction.session()::cut);
    return transaction;
  }

  /** Returns the transaction that a sink shares with the subjob's others on its connection. */
  public static SubjobTransaction join(Database database, boolean own, SinkContext context)
      throws Exception {
    boolean apart = own && SharedTransactions.of(context).find(database) != null;
    SubjobTransaction transaction =
        context.transaction(
            List.of(database.key(), apart),
            SubjobTransaction.class,
            () -> begin(database, own, context));
    if (!transaction.components.contains(context.componentId())) {
      transaction.components.add(context.componentId());
    }
    transaction.work.awaitTurnToWrite();
    if (transaction.isShared() || database.dialect().has(Dialect.Trait.WRITERS_BLOCK_READERS)) {
      transaction.waitForReaders(context);
    }
    return transaction;
  }

  /** Announces a sink's table when the sink opens. */
  public void add(Target target) throws Exception {
    targets.add(target);
    if (target.action().discardsRows()
        && session().dialect().has(Dialect.Trait.TRANSACTIONAL_DDL)) {
      waitForReaders(target.context()); // Emptying a table locks it against them.
    }
  }

  /** Holds a sink back while a source of its subjob may be reading this database. */
  private void waitForReaders(SinkContext context) throws Exception {
    if (Readers.of(context).mayRead(session())) {
      context.waitForSources();
    }
  }

  public UnitOfWork work() {
    return work;
  }

  public Session session() {
    return work.session();
  }

  public Targets targets() {
    return targets;
  }

  public boolean isShared() {
    return shared != null;
  }

  /** Registers what uses a connection on a thread of its own, and must stop before a rollback. */
  public void stopBeforeAbort(AutoCloseable writer) {
    running.add(writer);
  }

  @Override
  public void prepare() {
    if (shared == null) {
      work.prepare();
    }
  }

  @Override
  public void commit() {
    if (shared == null) {
      work.commit();
      work.close();
    } else {
      shared.changedBy(session().database(), components);
    }
  }

  @Override
  public boolean lasts() {
    return shared == null;
  }

  @Override
  public void abort() throws Exception {
    try {
      for (AutoCloseable writer : running) {
        writer.close();
      }
    } finally {
      if (shared == null) {
        try {
          work.rollback();
        } finally {
          work.close();
        }
      } else {
        shared.fail(session().database(), components);
      }
    }
  }
}
