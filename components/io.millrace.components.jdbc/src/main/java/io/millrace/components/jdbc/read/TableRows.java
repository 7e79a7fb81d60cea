package io.millrace.components.jdbc.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Divisible;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.Snapshot;
import io.millrace.components.jdbc.sql.Spelling;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.SqlScanner;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import io.millrace.components.jdbc.transaction.Readers;
import io.millrace.components.jdbc.transaction.SharedTransactions;
import io.millrace.components.jdbc.transaction.UnitOfWork;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open JdbcInput. */
public final class TableRows implements Divisible.Whole {
  private final Read read;
  private final RunContext context;
  private final Session leader;
  private final boolean borrowed;
  private final Selection all;
  private final List<TableColumn> columns;
  private final Projection projection;
  private final Splitter splitter;
  private final @Nullable Increment increment;
  private volatile @Nullable Splits reader;
  private volatile @Nullable Lenders lenders;
  private long dividedRows = -1;

  private TableRows(Read read, Session leader, @Nullable UnitOfWork shared, RunContext context)
      throws Exception {
    this.read = read;
    this.context = context;
    this.leader = leader;
    borrowed = shared != null;
    Catalog catalog = new Catalog(leader);
    all = select(catalog, shared);
    TableName table = all.table();
    columns = all.columns(catalog);
    Schema schema = read.schema();
    if (schema == null) {
      schema = table == null ? schemaOfQuery(catalog, columns) : catalog.schemaOf(table, columns);
    }
    projection = Projection.of(schema, columns, all, read.byPosition());
    splitter =
        new Splitter(
            leader, columns, Spelling.columns(read.splitBy(), columns, all.label()), read.splits());
    Incremental incremental = read.incremental();
    increment =
        incremental == null
            ? null
            : new Increment(
                incremental,
                Spelling.column(incremental.column(), columns, all.label()),
                all,
                leader.database(),
                context);
    Readers.of(context).add(leader);
    if (!borrowed) {
      leader.rollback(); // Until it is read, the table should not be locked.
      context.onCancel(this::cut);
    }
  }

  public static TableRows open(Read read, Database database, RunContext context) throws Exception {
    UnitOfWork shared =
        read.ownTransaction() ? null : SharedTransactions.of(context).find(database);
    Session leader = shared == null ? database.openExisting() : shared.session();
    try {
      return new TableRows(read, leader, shared, context);
    } catch (Exception e) {
      if (shared == null) {
        leader.close();
      }
      String what = read.table() == null ? "the query" : "table " + read.table();
      throw e instanceof SQLException failure ? database.failure("reading " + what, failure) : e;
    }
  }

  private Selection select(Catalog catalog, @Nullable UnitOfWork shared) throws SQLException {
    Dialect dialect = leader.dialect();
    List<Sql> conditions =
        read.where() == null
            ? List.of()
            : List.of(SqlScanner.one(read.where(), dialect.syntax()).bind(context));
    if (read.table() == null) {
      Sql query = SqlScanner.one(requireNonNull(read.query()), dialect.syntax()).bind(context);
      return new Selection(dialect, "the query", null, query, null, "", conditions);
    }
    Catalog.Located located = catalog.locate(read.schemaName(), read.table());
    TableName successor = shared == null ? null : shared.successorOf(located.name());
    if (successor == null && !located.exists()) {
      throw catalog.missing(located.name(), "");
    }
    TableName table = requireNonNullElse(successor, located.name());
    return new Selection(
        dialect,
        "table " + read.table(),
        table,
        null,
        catalog.partition(table, read.partition()),
        "",
        conditions);
  }

  static Schema schemaOfQuery(Catalog catalog, List<TableColumn> columns) {
    List<Column> declared = new ArrayList<>();
    // Fails for a name that is there twice.
    for (TableColumn column : Spelling.columns(TableColumn.names(columns), columns, "the query")) {
      declared.add(catalog.declaration(column, columns));
    }
    return new Schema(declared);
  }

  @Override
  public Schema schema() {
    return projection.schema();
  }

  @Override
  public @Nullable Split next() throws Exception {
    try {
      Splits started = reader;
      if (started == null) {
        started = start();
        reader = started;
      }
      return started.next();
    } catch (SQLException e) {
      throw leader.database().failure("reading " + all.label(), e);
    }
  }

  @Override
  public @Nullable String obstacle(boolean elsewhere) {
    if (borrowed) {
      return "it reads inside the job's transaction";
    } else if (increment != null) {
      return "it is incremental";
    } else if (leader.dialect().has(Dialect.Trait.EMBEDDED) || leader.database().isFile()) {
      return "its database is embedded";
    }
    return elsewhere && leader.database().isOnThisMachine()
        ? "its database is on this machine's loopback address"
        : null;
  }

  /** The splits are those of a local read. Without a snapshot to share, one task reads them all. */
  @Override
  public List<Part> divide(int wanted) {
    try {
      all.beginRead(leader, columns);
      String name;
      Selection selection;
      try (Snapshot snapshot = read.splits() == 1 ? null : all.share(leader)) {
        name = snapshot == null ? null : snapshot.name();
        selection = snapshot == null ? all : all.asOf(snapshot.clause());
      }
      Splitter.Parts split = splitter.split(selection);
      List<Part.Piece> pieces = split.selections().stream().map(Part.Piece::of).toList();
      int tasks = name == null ? 1 : Math.min(pieces.size(), read.maxConnections());
      dividedRows = name == null ? -1 : split.rows();
      List<Part> parts = new ArrayList<>();
      for (int task = 0; task < tasks; task++) {
        int first = task * pieces.size() / tasks;
        parts.add(
            new Part(
                name,
                List.copyOf(pieces.subList(first, (task + 1) * pieces.size() / tasks)),
                first,
                pieces.size(),
                read.byPosition()));
      }
      if (name == null) {
        leader.rollback();
      }
      return parts;
    } catch (SQLException e) {
      throw leader.database().failure("reading " + all.label(), e);
    }
  }

  @Override
  public void checkTotal(long records) {
    PartReader.checkTotal(all.label(), records, dividedRows);
  }

  /** Opens, in a task, a part that {@link #divide} made. */
  public static Splits openPart(Object part, Database database, Schema schema, boolean bulk)
      throws Exception {
    return ((Part) part).open(database, schema, bulk);
  }

  private Splits start() throws IOException, SQLException {
    Selection selection = increment == null ? all : increment.narrow(leader, all);
    Snapshot snapshot = null;
    if (!borrowed) {
      if (increment != null) {
        increment.awaitLateRows(leader, selection);
      }
      all.beginRead(leader, columns);
      snapshot = share();
    }
    selection = snapshot == null ? selection : selection.asOf(snapshot.clause());
    Splitter.Parts parts = splitter.split(selection);
    boolean oneMoment = snapshot != Snapshot.NONE && !borrowed;
    PartReader partReader =
        new PartReader(projection, parts, oneMoment, read.bulk() && !borrowed, leader.database());
    Lenders pool = lenders;
    return pool == null ? partReader.inTurn(leader) : partReader.atOnce(pool);
  }

  /** Sets up further connections, if the read wants any and they can see what the first sees. */
  private @Nullable Snapshot share() throws SQLException {
    Dialect dialect = leader.dialect();
    int size = Math.min(read.splits(), Math.min(read.maxConnections(), context.threads()));
    if (size == 1 || dialect.has(Dialect.Trait.EMBEDDED)) {
      return null;
    }
    Snapshot snapshot = all.share(leader);
    if (snapshot == null) {
      context.note(
          "read its splits on one connection, since it could not share a snapshot of "
              + all.label());
      return null;
    }
    if (snapshot == Snapshot.NONE) {
      context.note(
          "this database shares no snapshot, so each split saw the rows as they were in its turn");
    }
    lenders = new Lenders(leader.database(), snapshot, size);
    return snapshot;
  }

  @Override
  public double progress() {
    Splits started = reader;
    return started == null ? Double.NaN : started.progress();
  }

  private void cut() throws SQLException {
    leader.cut();
    Lenders pool = lenders;
    if (pool != null) {
      pool.cut();
    }
  }

  @Override
  public void close() throws IOException {
    try (Session own = borrowed ? null : leader;
        Lenders pool = lenders) {
      if (own != null && reader instanceof PartReader.InTurn inTurn && inTurn.isCutShort()) {
        own.cut();
      }
    } catch (SQLException e) {
      throw leader.database().failure("closing " + all.label(), e);
    }
  }
}
