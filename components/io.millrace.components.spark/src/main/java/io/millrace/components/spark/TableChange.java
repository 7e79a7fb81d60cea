package io.millrace.components.spark;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Claim;
import io.millrace.api.JobException;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.Transaction;
import io.millrace.api.data.Schema;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The change to one table. Rows go to a work table beside it. At the commit, that becomes the table
 * if a new one is wanted, and is copied into it otherwise.
 */
final class TableChange implements Transaction {
  private static final Pattern TEXT_STORAGE =
      Pattern.compile("(?i)csv|text|xml|.*(LazySimpleSerDe|OpenCSVSerde)");

  private final Session session;
  private final SparkOutput.Settings settings;
  private final Leftovers leftovers;
  private final String label;
  private final String target;
  private final boolean exists;
  private final boolean creates;
  private final Claim claim;
  private final WorkNames names;
  private @Nullable WorkTable work;
  private boolean keepsWork;

  TableChange(Session session, SparkOutput.Settings settings, SinkContext context) {
    this.session = session;
    this.settings = settings;
    leftovers = new Leftovers(session, context::note);
    label = settings.label();
    target = Catalog.name(settings.schemaName(), settings.table());
    String table =
        (settings.schemaName() == null ? "" : settings.schemaName() + ".") + settings.table();
    leftovers.sweep(table.substring(0, table.lastIndexOf('.') + 1));
    TableAction action = settings.actionOnTable();
    if (!action.createsMissingTable()) {
      Catalog.requireTable(
          session,
          settings.schemaName(),
          settings.table(),
          "; set actionOnTable: createIfNotExists to create it");
    }
    exists = Catalog.exists(session, target);
    if (exists && action == TableAction.CREATE) {
      throw new JobException(label + " exists already; choose another actionOnTable");
    }
    if (exists && action.discardsRows()) {
      context.discardsRowsOf(label);
    }
    creates =
        !exists
            || (action.discardsRows()
                && action != TableAction.TRUNCATE
                && settings.partition().isEmpty());
    if (exists) {
      checkStorage();
    }
    claim = new Claim();
    names = WorkNames.of(table, claim);
  }

  /** Creates the work table. It is apart from the constructor so that a failure is aborted. */
  WorkTable begin(Schema input) {
    work =
        creates
            ? WorkTable.ofNewTable(session, names.work(), settings, input)
            : WorkTable.beside(session, names.work(), target, label, input);
    return work;
  }

  private void checkStorage() {
    Map<String, String> details = Catalog.details(session, target);
    if ("VIEW".equals(details.get("Type"))) {
      throw new JobException(settings.table() + " is a view; name a table");
    }
    // Text files would mix null up with empty text, and rows with line breaks.
    if (!creates && TEXT_STORAGE.matcher(Catalog.storage(details)).matches()) {
      throw new JobException(
          label
              + " is stored as text, which would alter some values; write to a Parquet or ORC table, or to its folder with HdfsOutput");
    }
    for (String key : settings.partition().keySet()) {
      if (Catalog.partitionColumns(session, target).stream().noneMatch(key::equalsIgnoreCase)) {
        throw new JobException(label + " is not partitioned by " + key);
      }
    }
  }

  private long rows() {
    return requireNonNull(work).rows();
  }

  @Override
  public void prepare() {
    long stored = count(names.work());
    if (stored != rows()) {
      throw new JobException(
          "Spark shows "
              + stored
              + " of the "
              + rows()
              + " rows written; its warehouse must be on a file system that the driver and all executors share");
    }
  }

  private long count(String rows) {
    return session
        .sql("counting the rows of " + label, "SELECT count(*) FROM " + rows)
        .get(0)
        .getLong(0);
  }

  @Override
  public void commit() {
    if (creates) {
      String folder = Catalog.details(session, names.work()).getOrDefault("Location", "");
      if (exists) {
        Catalog.rename(
            session, target, names.retired()); // If the next fails, the abort undoes this.
      }
      Catalog.rename(session, names.work(), target);
      followFiles(folder);
    } else {
      copy();
    }
    leftovers.remove(names);
    claim.close();
  }

  /**
   * Spark takes it that a rename moves a table's files. Hive leaves them where they are unless they
   * lie in what it takes for the database's folder, and the table then looks empty.
   */
  private void followFiles(String folder) {
    try {
      if (count(target) != rows()) {
        session.sql(
            "moving " + label,
            "ALTER TABLE " + target + " SET LOCATION " + Catalog.literal(folder));
        if (count(target) != rows()) {
          throw new JobException(label + " does not show its new rows");
        }
      }
    } catch (JobException e) {
      throw unknown(e, names.retired(), "they were written to " + folder);
    }
  }

  private void copy() {
    boolean replaces = settings.actionOnTable().discardsRows();
    if (replaces) {
      leftovers.keep(
          names.work()); // From here on, a kill may leave the only copy of the rows there.
    }
    String columns = Catalog.list(requireNonNull(work).columns());
    try {
      session.sql(
          "writing " + label,
          "INSERT %s %s%s (%s) SELECT %s FROM %s"
              .formatted(
                  replaces ? "OVERWRITE" : "INTO",
                  target,
                  partition(" PARTITION (", ", "),
                  columns,
                  columns,
                  names.work()));
      if (replaces && count(target + partition(" WHERE (", " AND ")) != rows()) {
        throw new JobException(
            label + " kept partitions that the new rows do not replace; drop those");
      }
    } catch (JobException e) {
      throw unknown(e, names.work(), "the new rows are kept in " + names.work());
    }
  }

  private OutcomeUnknown unknown(JobException failure, String kept, String whereabouts) {
    keepsWork = true;
    try {
      leftovers.keep(kept);
    } catch (JobException e) {
      failure.addSuppressed(e);
    }
    return new OutcomeUnknown(failure.getMessage() + "; " + whereabouts, failure);
  }

  private String partition(String opening, String between) {
    StringJoiner clause = new StringJoiner(between, opening, ")").setEmptyValue("");
    settings
        .partition()
        .forEach((key, value) -> clause.add(Catalog.quote(key) + " = " + Catalog.literal(value)));
    return clause.toString();
  }

  @Override
  public void abort() {
    try (claim) {
      if (!keepsWork) {
        leftovers.remove(names);
      }
    }
  }
}
