package io.millrace.components.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.data.DataType;
import io.millrace.api.spread.Shareable;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A staging table that an engine's tasks load. Each row is marked with the attempt that loaded it,
 * and only the attempts that the driver has heard from are moved, so a retry doubles nothing. The
 * tasks also keep their rows: if any is refused, all take the direct way through the driver.
 */
final class TaskStage {
  private static final String ATTEMPT = "millrace_attempt";
  private static final String ROW = "millrace_row";

  private final TableName table;
  private final Binding binding;
  private final List<Long> attempts = new ArrayList<>();
  private long rows;
  private @Nullable String trouble;
  private Shareable.@Nullable KeptRows kept;

  TaskStage(TableName table, Binding binding) {
    this.table = table;
    this.binding = binding;
  }

  /** Adds the marks to the table, and returns what the tasks must know. */
  StagePart.Plan mark(Session side, boolean bulk) throws SQLException {
    Dialect dialect = side.dialect();
    side.execute(
        "ALTER TABLE %s ADD %s BIGINT, ADD %s BIGINT"
            .formatted(dialect.quote(table), dialect.quote(ATTEMPT), dialect.quote(ROW)));

    List<TableColumn> columns = new ArrayList<>(binding.columns());
    Declared bigint = new Declared(Types.BIGINT, "bigint", 19, 0);
    for (String mark : List.of(ATTEMPT, ROW)) {
      columns.add(new TableColumn(mark, 0, bigint, ColumnType.of(DataType.LONG), true, false));
    }
    return new StagePart.Plan(table, binding, columns, bulk);
  }

  void receive(StagePart.Receipt receipt) {
    if (receipt.rows() > 0) {
      attempts.add(receipt.attempt());
      rows += receipt.rows();
    }
    trouble = trouble == null ? receipt.trouble() : trouble;
  }

  void kept(Shareable.KeptRows all) {
    kept = all;
  }

  /** Applies the rows to the target, in its transaction. */
  void moveInto(
      Session session, TableWriter.Direct direct, Write write, Rejects rejects, RunContext context)
      throws Exception {
    if (rows == 0) {
      return;
    }
    Shape shape = direct.shape();
    if (trouble == null
        && staged(session.dialect())
            .moveInto(session, shape, direct.applier().isolator(), write.rejectUnmatched())) {
      return;
    }
    context.note(
        "the driver wrote the rows itself, since "
            + requireNonNullElse(trouble, "some are refused, or repeat a key"));
    requireNonNull(kept)
        .forEach(batch -> direct.queue().add(shape.binding().fit(batch, rejects), rejects));
  }

  /** Attempts rise with their partitions, so the order is the input's. */
  private StagedRows staged(Dialect dialect) {
    String attempt = dialect.quote(ATTEMPT);
    return new StagedRows(
        "(SELECT * FROM %s WHERE %s IN (%s))"
            .formatted(
                dialect.quote(table),
                attempt,
                attempts.stream().map(String::valueOf).collect(Collectors.joining(", "))),
        " ORDER BY s." + attempt + ", s." + dialect.quote(ROW),
        rows);
  }
}
