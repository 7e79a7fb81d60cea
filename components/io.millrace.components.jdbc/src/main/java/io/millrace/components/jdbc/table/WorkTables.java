package io.millrace.components.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a transaction needs beside its targets. They are made and dropped on a connection
 * of their own, since that would commit the transaction on some databases, and their names tell the
 * next run which ones a killed run left behind.
 */
public final class WorkTables implements AutoCloseable {
  /** What a work table is for. */
  public enum Role {
    /** Rows on their way into a target. */
    STAGE,
    /** A target's successor. */
    NEW,
    /** A target that its successor is about to replace. */
    OLD
  }

  private static final int TARGET_DIGITS = 8;
  private static final int LONGEST_STEM_BYTES = 24;
  private static final int VALIDATION_SECONDS = 10;

  /** The stem, role, a digest of the target's name, the owner, and a serial number. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?is).*_mr([sno])([0-9a-f]{"
              + TARGET_DIGITS
              + "})([0-9a-f]{"
              + Owners.TOKEN_LENGTH
              + "})\\d+");

  private final Database database;
  private final List<TableName> toDrop = new ArrayList<>();
  private final Set<@Nullable String> swept = new HashSet<>();
  private final Set<TableName> taken = new HashSet<>();
  private @Nullable Session side;
  private @Nullable String token;
  private int serial;

  public WorkTables(Database database) {
    this.database = database;
  }

  public static boolean isWorkTable(TableName table) {
    return NAME.matcher(table.name()).matches();
  }

  /** The connection for what must not wait for the transaction. It commits each statement. */
  public Session side() throws SQLException {
    if (side != null && (side.isGone() || !side.connection().isValid(VALIDATION_SECONDS))) {
      side.connection().close();
      side = null;
    }
    if (side == null) {
      side = database.open();
      side.connection().setAutoCommit(true);
    }
    return side;
  }

  /** Returns true the first time only, since a connection's own locks do not keep it out. */
  public boolean takeOnce(TableName table) {
    return taken.add(table);
  }

  /** Returns an unused name beside the target. */
  public TableName name(Role role, String stem, TableName target) throws SQLException {
    if (token == null) {
      token = Owners.claim(side());
    }
    if (swept.add(target.schema())) {
      sweep(side(), target.schema());
    }
    String shortStem = database.dialect().shownName(stem);
    while (shortStem.getBytes(UTF_8).length > LONGEST_STEM_BYTES) {
      shortStem = shortStem.substring(0, shortStem.offsetByCodePoints(shortStem.length(), -1));
    }
    char letter = Character.toLowerCase(role.name().charAt(0));
    String name = shortStem + "_mr" + letter + digest(target) + token + serial++;
    return target.sibling(database.dialect().storedName(name));
  }

  /** Runs the statement that creates a table, which is dropped when this closes. */
  public void create(TableName table, String statement) throws SQLException {
    side().execute(statement);
    toDrop.add(table);
  }

  /** Notes that a table is now under another name, and whether that is one to drop. */
  public void renamed(TableName from, TableName to) {
    toDrop.remove(from);
    if (isWorkTable(to)) {
      toDrop.add(to);
    }
  }

  private static String digest(TableName target) {
    return Digest.of(target.name().toLowerCase(Locale.ROOT), TARGET_DIGITS);
  }

  /** Drops what dead runs left, except an old target that nothing has replaced. */
  private static void sweep(Session session, @Nullable String schema) throws SQLException {
    List<TableName> tables = new Catalog(session).tables(schema, false);
    for (TableName table : tables) {
      Matcher name = NAME.matcher(table.name().toLowerCase(Locale.ROOT));
      if (name.matches()
          && !Owners.isAlive(session, name.group(3))
          && (!name.group(1).equals("o")
              || tables.stream().anyMatch(other -> digest(other).equals(name.group(2))))) {
        try {
          session.execute("DROP TABLE " + session.dialect().quote(table));
        } catch (SQLException e) {
          // Another user's, or another run was quicker: neither should stop this one.
          if (Database.isLost(e)) {
            throw e;
          }
        }
      }
    }
  }

  /**
   * Gives a missing table its name back, if a run was killed between the two renames that replace
   * it, and returns whether it did.
   */
  static boolean restoreInterrupted(Session session, TableName missing) throws SQLException {
    if (session.dialect().has(Dialect.Trait.TRANSACTIONAL_DDL)) {
      return false;
    }
    for (TableName table : new Catalog(session).tables(missing.schema(), false)) {
      Matcher name = NAME.matcher(table.name().toLowerCase(Locale.ROOT));
      if (name.matches()
          && name.group(1).equals("o")
          && name.group(2).equals(digest(missing))
          && hasSuccessor(session, table, name)
          && !Owners.isAlive(session, name.group(3))) {
        try (Session own = session.database().open()) {
          own.connection().setAutoCommit(true);
          own.execute(session.dialect().rename(List.of(Map.entry(table, missing))).get(0));
          sweep(own, missing.schema());
        }
        return true;
      }
    }
    return false;
  }

  /** Without one, the swap was complete, and somebody has dropped the table since. */
  private static boolean hasSuccessor(Session session, TableName old, Matcher name)
      throws SQLException {
    String successor = "_mrn" + name.group(2) + name.group(3);
    return new Catalog(session)
        .tables(old.schema(), false).stream()
            .anyMatch(table -> table.name().toLowerCase(Locale.ROOT).contains(successor));
  }

  /** Drops the tables, in the order in which they came. Call it after the transaction has ended. */
  @Override
  public void close() throws SQLException {
    try {
      for (TableName table : toDrop) {
        side().execute("DROP TABLE " + database.dialect().quote(table));
      }
    } finally {
      toDrop.clear();
      if (token != null) {
        Owners.release(token);
        token = null;
      }
      Session open = side;
      side = null;
      if (open != null) {
        open.close();
      }
    }
  }
}
