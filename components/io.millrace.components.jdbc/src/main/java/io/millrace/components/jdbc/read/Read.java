package io.millrace.components.jdbc.read;

import io.millrace.api.data.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to read and how: JdbcInput's settings, for the classes that carry them out. */
public record Read(
    @Nullable String schemaName,
    @Nullable String table,
    @Nullable String query,
    @Nullable String where,
    @Nullable String partition,
    @Nullable Schema schema,
    boolean byPosition,
    List<String> splitBy,
    int splits,
    int maxConnections,
    @Nullable Incremental incremental,
    boolean bulk,
    boolean ownTransaction) {}
