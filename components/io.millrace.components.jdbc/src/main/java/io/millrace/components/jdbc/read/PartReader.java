package io.millrace.components.jdbc.read;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.Cursor;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a selection: one after another on one connection, or at once on several. */
final class PartReader {
  private final Projection projection;
  private final List<Selection> parts;
  private final long expectedRows;
  private final boolean bulk;
  private final Database database;
  private final AtomicLong rowsRead = new AtomicLong();
  private final AtomicInteger partsRead = new AtomicInteger();
  private int firstNumber;
  private int total;

  /**
   * Makes a reader.
   *
   * @param oneMoment whether all parts see the rows that were counted
   */
  PartReader(
      Projection projection,
      Splitter.Parts parts,
      boolean oneMoment,
      boolean bulk,
      Database database) {
    this.projection = projection;
    this.parts = parts.selections();
    this.expectedRows = oneMoment ? parts.rows() : -1;
    this.bulk = bulk;
    this.database = database;
    total = this.parts.size();
  }

  /** Says that the parts are only some of a selection's. */
  void numberFrom(int first, int all) {
    firstNumber = first;
    total = all;
  }

  InTurn inTurn(Session session) {
    return new InTurn(session);
  }

  Splits atOnce(Lenders lenders) {
    return new AtOnce(lenders);
  }

  private String source(int part) {
    return parts.get(part).label() + (total == 1 ? "" : ", split " + (firstNumber + part + 1));
  }

  private void finishPart(long rows) {
    rowsRead.addAndGet(rows);
    if (partsRead.incrementAndGet() == parts.size()) {
      checkTotal(parts.get(0).label(), rowsRead.get(), expectedRows);
    }
  }

  /** Fails unless the splits gave the rows that were counted, if they were. */
  static void checkTotal(String label, long read, long expected) {
    if (expected >= 0 && read != expected) {
      throw new JobException(
          ("the splits of %s gave %s rows where it has %s; either it gives other rows each time it"
                  + " runs, or the split column does not sort as it compares; choose another splitBy, or splits: 1")
              .formatted(label, read, expected));
    }
  }

  private double shareRead() {
    return parts.size() == 1 ? Double.NaN : (double) partsRead.get() / parts.size();
  }

  /** Fetching is serial, and each batch is a split, so all threads share what follows it. */
  final class InTurn implements Splits {
    private final Session session;
    private @Nullable Cursor cursor;
    private int part;
    private long rows;

    private InTurn(Session session) {
      this.session = session;
    }

    @Override
    public @Nullable Split next() throws SQLException {
      while (part < parts.size()) {
        if (cursor == null) {
          cursor = projection.open(session, parts.get(part), bulk);
        }
        Cursor.Fetched fetched = cursor.next();
        if (fetched != null) {
          String source = source(part);
          long firstRow = rows + 1;
          rows += fetched.size();
          return output -> projection.emit(fetched, source, firstRow, output);
        }
        cursor.close();
        cursor = null;
        finishPart(rows);
        rows = 0;
        part++;
      }
      return null;
    }

    /** Whether the server is still sending, and the connection can take no other statement. */
    boolean isCutShort() {
      return cursor != null;
    }

    @Override
    public double progress() {
      return shareRead();
    }
  }

  private final class AtOnce implements Splits {
    private final Lenders lenders;
    private int next;

    private AtOnce(Lenders lenders) {
      this.lenders = lenders;
    }

    @Override
    public @Nullable Split next() throws InterruptedException {
      if (next == parts.size()) {
        return null;
      }
      lenders.reserve();
      int part = next++;
      return output -> read(part, output);
    }

    private void read(int part, Output output) {
      long rows = 0;
      try {
        Session session = lenders.take();
        try (Cursor cursor = projection.open(session, parts.get(part), bulk)) {
          for (Cursor.Fetched fetched = cursor.next(); fetched != null; fetched = cursor.next()) {
            projection.emit(fetched, source(part), rows + 1, output);
            rows += fetched.size();
          }
        }
        lenders.give(session);
      } catch (SQLException e) {
        throw database.failure("reading " + source(part), e);
      }
      finishPart(rows);
    }

    @Override
    public double progress() {
      return shareRead();
    }
  }
}
