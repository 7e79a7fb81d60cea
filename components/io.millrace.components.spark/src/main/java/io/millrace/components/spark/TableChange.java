package io.millrace.components.spark;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Claim;
import io.millrace.api.JobException;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.Transaction;
import io.millrace.api.data.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The change to one table. Rows go to a work table beside it, until a {@link Commit}. */
final class TableChange implements Transaction {
  private final Session session;
  private final SparkOutput.Settings settings;
  private final Leftovers leftovers;
  private final Journal journal;
  private final String label;
  private final Slice target;
  private final boolean exists;
  private final boolean replaces;

  /** Null if the work table is to become the table. */
  private final @Nullable Storage storage;

  private final boolean fillsOneFolder;
  private final Claim claim;
  private final WorkNames names;
  private @Nullable WorkTable work;

  TableChange(Session session, SparkOutput.Settings settings, SinkContext context)
      throws InterruptedException {
    this.session = session;
    this.settings = settings;
    label = settings.label();
    String table = Sql.qualified(settings.schemaName(), settings.table());
    target = new Slice(session, Sql.name(table), settings.partition());
    journal = new Journal(session, table, context);
    journal.settle();
    leftovers = new Leftovers(session, context::note);
    leftovers.sweep(table.substring(0, table.lastIndexOf('.') + 1));

    TableAction action = settings.actionOnTable();
    if (!action.createsMissingTable()) {
      Catalog.requireTable(
          session,
          settings.schemaName(),
          settings.table(),
          "; set actionOnTable: createIfNotExists to create it");
    }
    exists = Catalog.exists(session, target.table());
    if (exists && action == TableAction.CREATE) {
      throw new JobException(label + " exists already; choose another actionOnTable");
    }
    replaces = exists && action.discardsRows();
    if (replaces) {
      context.discardsRowsOf(label);
    }
    Map<String, String> details = exists ? Catalog.details(session, target.table()) : Map.of();
    if ("VIEW".equals(details.get("Type"))) {
      throw new JobException(settings.table() + " is a view; name a table");
    }
    boolean drops = replaces && action != TableAction.TRUNCATE && settings.partition().isEmpty();
    storage = !exists || drops ? null : checked(Storage.of(details));
    fillsOneFolder = storage != null && checkPartition() && storage.isSelfContained() && replaces;
    claim = new Claim();
    names = WorkNames.of(table, claim);
  }

  private Storage checked(Storage found) {
    if (found.isText()) {
      throw new JobException(
          label
              + " is stored as text, which would alter some values; write to a Parquet or ORC table, or to its folder with HdfsOutput");
    }
    if (replaces && !found.isFiles() && !found.isTransactional()) {
      throw new JobException(
          "%s is stored by %s, where a failure in replacing its rows could lose them; write to what it stands for"
              .formatted(label, found.name()));
    }
    return found;
  }

  /** Returns whether the setting has a value for every partition column. */
  private boolean checkPartition() {
    List<String> columns = Catalog.partitionColumns(session, target.table());
    settings
        .partition()
        .forEach(
            (key, value) -> {
              if (columns.stream().noneMatch(key::equalsIgnoreCase)) {
                throw new JobException(label + " is not partitioned by " + key);
              }
              String type =
                  Catalog.field(Catalog.fields(session, target.table()), key, label)
                      .dataType()
                      .sql();
              String cast = "SELECT try_cast(" + Sql.literal(value) + " AS " + type + ")";
              if (session.sql("checking the partition", cast + " IS NULL").get(0).getBoolean(0)) {
                throw new JobException(
                    "the partition column %s is of type %s, which '%s' is not"
                        .formatted(key, type, value));
              }
            });
    return columns.size() == settings.partition().size();
  }

  /** Creates the work table. It is apart from the constructor so that a failure is aborted. */
  WorkTable begin(Schema input) {
    Slice rows = target.in(names.work());
    work =
        storage == null
            ? WorkTable.ofNewTable(rows, settings, input)
            : WorkTable.beside(rows, target, storage, fillsOneFolder, label, input);
    return work;
  }

  @Override
  public void prepare() {
    long stored = new Slice(session, names.work()).count();
    long written = requireNonNull(work).rows();
    if (stored != written) {
      throw new JobException(
          "Spark shows %d of the %d rows written; its warehouse must be on a file system that the driver and all executors share"
              .formatted(stored, written));
    }
  }

  @Override
  public void commit() throws InterruptedException {
    if (storage == null) {
      journal.commit(Commit.Kind.RENAMING, target, names, this::refuseToReplaceANewTable);
    } else if (storage.isFiles()) {
      Commit.Kind replacing =
          fillsOneFolder && target.exists() ? Commit.Kind.DETOUR : Commit.Kind.OVERWRITE;
      journal.commit(replaces ? replacing : Commit.Kind.APPEND, target, names, () -> {});
    } else {
      leaveToTheFormat();
    }
    abort();
  }

  private void refuseToReplaceANewTable() {
    if (!exists && Catalog.exists(session, target.table())) {
      throw new JobException("something else has created " + label + " meanwhile; run again");
    }
  }

  private void leaveToTheFormat() {
    Copy copy = new Copy(target, names);
    try {
      if (replaces) {
        copy.replaceAll();
      } else {
        copy.add();
      }
    } catch (JobException e) {
      throw new OutcomeUnknown(requireNonNull(e.getMessage()), e);
    }
  }

  @Override
  public void abort() {
    try (claim) {
      leftovers.remove(names);
    }
  }
}
