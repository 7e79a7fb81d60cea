package io.millrace.components.ojai;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.ojai.driver.StoreBusyException;
import io.millrace.ojai.driver.spi.Bulk;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.Connection;

/** Writes through a driver that has transactions. */
final class AtomicWrites implements StoreTransaction {
  private final Database database;
  private final StoreAdmin admin;
  private final RunContext context;
  private final List<Bulk> bulks = new ArrayList<>();
  private boolean begun;
  private volatile boolean cancelled;

  AtomicWrites(Database database, StoreAdmin admin, RunContext context) {
    this.database = database;
    this.admin = admin;
    this.context = context;
    context.onCancel(() -> cancelled = true);
  }

  @Override
  public Database database() {
    return database;
  }

  @Override
  public void begin(Duration wait) {
    for (long second = 1; !begun; second++) {
      try {
        admin.begin(wait.isZero() ? wait : Duration.ofSeconds(1));
        begun = true;
      } catch (StoreBusyException e) {
        if (second >= wait.toSeconds() || cancelled) {
          throw new JobException(
              e.getMessage() + "; run this job after it, or raise waitSeconds", e);
        }
        if (second == 1) {
          context.warn(e.getMessage() + "; waiting up to " + wait.toSeconds() + " seconds");
        }
      }
    }
  }

  @Override
  public Connection connectionFor(String table) {
    return database.connection();
  }

  @Override
  public void create(String table) {
    database.connection().createStore(table).close();
  }

  @Override
  public void empty(String table, boolean recreate) {
    admin.truncateStore(table);
  }

  @Override
  public Destination open(String table) {
    return new Destination(database.connection().getStore(table));
  }

  /** Returns changes that are thrown away with the transaction, unless they are applied. */
  Bulk bulk(String table) {
    Bulk bulk = admin.bulk(table);
    bulks.add(bulk);
    return bulk;
  }

  @Override
  public void prepare() {
    try {
      admin.prepare();
    } catch (OjaiException e) {
      throw new JobException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public void commit() {
    try {
      admin.commit();
    } catch (OjaiException e) {
      throw new OutcomeUnknown(
          e.getMessage() + "; the store holds either all of the changes or none", e);
    }
    database.close();
  }

  @Override
  public void abort() {
    try (Database closing = database) {
      bulks.forEach(Bulk::close);
    }
  }
}
