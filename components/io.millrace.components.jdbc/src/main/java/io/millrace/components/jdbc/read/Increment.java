package io.millrace.components.jdbc.read;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.Conversion;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.table.Digest;
import io.millrace.components.jdbc.transaction.SharedTransactions;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Narrows a read to what is new since the last run, and moves the position once that is safe. */
final class Increment {
  /** No time zone is further ahead of UTC. */
  private static final Duration EARLIEST_ZONE = Duration.ofHours(14);

  private final Incremental settings;
  private final RunContext context;
  private final TableColumn column;
  private final DataType type;
  private final boolean rising;
  private final PositionFile position;
  private final SharedTransactions shared;
  private volatile @Nullable Object reached;
  private volatile @Nullable Object committed;

  Increment(
      Incremental settings,
      TableColumn column,
      Selection all,
      Database database,
      RunContext context)
      throws Exception {
    this.settings = settings;
    this.context = context;
    type = column.type().stored();
    this.column = all.dialect().types().fetched(column, type);
    boolean isTime = type.kind().isTemporal() && type.kind() != Kind.TIME;
    rising = settings.mode() == null ? !isTime : settings.mode() == Incremental.Mode.RISING;
    if (!rising && !isTime) {
      throw new JobException(
          "%s needs a date or timestamp, and %s is %s; use mode: rising"
              .formatted(Names.of(requireNonNull(settings.mode())), settings.column(), type));
    }
    Path file = context.stateDirectory().resolve("positions").resolve(fileName(all, database));
    String source = all.label() + " by " + settings.column();
    position = context.sharedInJob(file, PositionFile.class, () -> new PositionFile(file, source));
    context.sharedInSubjob(file, Closeable.class, position::claim);
    shared = SharedTransactions.of(context);
    context.afterCommit(() -> shared.afterCommits(this::advance));
    context.afterDelivery(() -> shared.afterCommits(this::save));
  }

  private String fileName(Selection all, Database database) {
    StringJoiner identity = new StringJoiner("\n");
    String stem = settings.name();
    if (stem == null) {
      stem = context.jobName() + "." + context.componentId();
      identity
          .add(database.identity())
          .add(column.name())
          .add(all.from().text("?").replaceAll("\\s+", " "));
      for (Sql.Value value : all.from().values()) {
        identity.add(Json.format(value.value()));
      }
    }
    return stem.replaceAll("[^\\w.-]", "_")
        + "."
        + Digest.of(identity.add(stem).toString(), 12)
        + ".json";
  }

  /** Returns the rows to read, before the snapshot that reads them is taken. */
  Selection narrow(Session session, Selection all) throws IOException, SQLException {
    Object saved = position.read(context.componentId());
    Object last = saved == null && settings.start() != null ? start(settings.start()) : saved;
    String name = session.dialect().quote(column.name());
    if (last == null) {
      context.note(
          "has no saved position, so it reads every row; the position goes to " + position.path());
    } else if (column.nullable() && hasRows(session, all.where(Sql.of(name + " IS NULL")))) {
      context.note("rows whose " + settings.column() + " is null are not read");
    }
    if (settings.mode() == Incremental.Mode.UNTIL_NOW) {
      return untilNow(session, all, name, last);
    }
    return rising
        ? above(session, all, name, last)
        : since(session, all, name, last, saved != null);
  }

  /**
   * Ends the session's transaction, once no other can add to the rows that {@link #narrow} gave.
   */
  void awaitLateRows(Session session, Selection rows) throws SQLException {
    boolean readsOnce = rising || settings.mode() == Incremental.Mode.UNTIL_NOW;
    // The job's own open transaction would never end while it waits.
    if (readsOnce
        && reached != null
        && settings.overlapSeconds() > 0
        && shared.find(session.database()) == null) {
      LateRows.await(session, rows, Duration.ofSeconds(settings.overlapSeconds()), context);
    }
    session.rollback();
  }

  private Object start(String text) {
    try {
      return Conversion.convert(text, type);
    } catch (ValueException e) {
      throw new JobException("incremental.start: " + e.getMessage(), e);
    }
  }

  private Selection above(Session session, Selection all, String name, @Nullable Object last)
      throws SQLException {
    Selection fresh = last == null ? all : all.where(Sql.compare(name, ">", column, last));
    Object highest = highest(session, fresh, name);
    reached = highest;
    if (highest == null) {
      return all.where(Sql.of("1 = 0"));
    }
    // Rows that come in meanwhile would be read now and again next time.
    Sql known = Sql.compare(name, "<=", column, highest);
    return fresh.where(last == null ? known.then(" OR " + name + " IS NULL") : known);
  }

  private Selection since(
      Session session, Selection all, String name, @Nullable Object last, boolean overlap)
      throws SQLException {
    Selection fresh = all;
    if (last != null) {
      Instant from = instant(last).minusSeconds(overlap ? settings.overlapSeconds() : 0);
      fresh = all.where(Sql.compare(name, ">=", column, inColumn(from)));
    }
    // One row dated next year must not carry the position past all that comes until then.
    Instant now = Instant.now().plus(type.kind() == Kind.INSTANT ? Duration.ZERO : EARLIEST_ZONE);
    Object highest =
        highest(session, fresh.where(Sql.compare(name, "<=", column, inColumn(now))), name);
    if (highest != null && (last == null || instant(highest).isAfter(instant(last)))) {
      reached = Conversion.convert(highest, type);
    }
    return fresh;
  }

  /** Leaves the present second, or day, to the next run, since rows may still be given it. */
  private Selection untilNow(Session session, Selection all, String name, @Nullable Object last)
      throws SQLException {
    ChronoUnit unit = type.kind() == Kind.DATE ? ChronoUnit.DAYS : ChronoUnit.SECONDS;
    Selection fresh = last == null ? all : all.where(Sql.compare(name, ">=", column, last));
    ZoneOffset zone = context.now().getZone().getRules().getOffset(Instant.now());
    Object clock = highest(session, fresh, session.dialect().clock(type.kind(), zone));
    if (clock == null) {
      return all.where(Sql.of("1 = 0"));
    }
    Sql past = Sql.compare(name, "<", column, inColumn(instant(clock).truncatedTo(unit)));
    Object highest = highest(session, fresh.where(past), name);
    Sql known = Sql.of("1 = 0");
    if (highest != null) {
      // Not the clock, which may be hours ahead of the one that the table's writers use.
      Object end = inColumn(instant(highest).truncatedTo(unit).plus(1, unit));
      reached = end;
      known = Sql.compare(name, "<", column, end);
    }
    return fresh.where(last == null ? known.then(" OR " + name + " IS NULL") : known);
  }

  private Instant instant(Object value) {
    return (Instant) Conversion.convert(Conversion.convert(value, type), DataType.INSTANT);
  }

  private Object inColumn(Instant time) {
    ChronoUnit unit = type.kind() == Kind.DATE ? ChronoUnit.DAYS : ChronoUnit.MICROS;
    return Conversion.convert(time.truncatedTo(unit), type);
  }

  private @Nullable Object highest(Session session, Selection rows, String name)
      throws SQLException {
    try (PreparedStatement statement = session.prepare(rows.select("MAX(" + name + ")"));
        ResultSet result = statement.executeQuery()) {
      result.next();
      return session.dialect().types().readStored(result, 1, column);
    } catch (ValueException e) {
      throw new JobException(
          "the highest " + settings.column() + " is no position: " + e.getMessage(), e);
    }
  }

  private static boolean hasRows(Session session, Selection rows) throws SQLException {
    try (PreparedStatement statement = session.prepare(rows.select("1"))) {
      statement.setMaxRows(1);
      try (ResultSet result = statement.executeQuery()) {
        return result.next();
      }
    }
  }

  private void advance() {
    Object value = reached;
    if (value != null) {
      committed = value;
      position.advance(context.componentId(), value);
      context.publish(Incremental.LAST_VALUE, ValueText.format(value));
    }
  }

  private void save() throws IOException {
    Object value = committed;
    if (value != null) {
      position.write(value);
      context.note("has read up to " + settings.column() + " = " + ValueText.format(value));
    }
  }
}
