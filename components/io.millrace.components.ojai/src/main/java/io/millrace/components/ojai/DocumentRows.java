package io.millrace.components.ojai;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.text.Json;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.DocumentStore;
import org.ojai.store.Query;

/** An open {@link OjaiInput}. OJAI gives one stream, so each batch of it is a split. */
final class DocumentRows implements Source.Rows {
  private static final int MOST_REJECTS_HELD = 64;

  private final Database database;
  private final String table;
  private final Schema schema;
  private final DocumentMapping mapping;
  private final Query query;
  private @Nullable DocumentStore store;
  private @Nullable DocumentStream stream;
  private @Nullable Iterator<Document> documents;
  private long number;

  private DocumentRows(OjaiInput.Settings settings, Database database, RunContext context) {
    this.database = database;
    table = database.path(settings.table());
    schema = settings.columns();
    mapping = DocumentMapping.forReading(schema, settings.mapping());
    if (!database.connection().storeExists(table)) {
      throw database.noSuchTable(table, "");
    }
    query = queryOf(settings, context);
  }

  static Source.Rows open(OjaiInput.Settings settings, RunContext context) throws Exception {
    Database database =
        Database.connect(OjaiUrl.resolve(settings.url(), context), settings.mapr(), context);
    try {
      database.tablesBeingRead(context).add(database.path(settings.table()));
      return new DocumentRows(settings, database, context);
    } catch (RuntimeException e) {
      database.close();
      throw e instanceof JobException ? e : Database.failure(settings.table(), e);
    }
  }

  private Query queryOf(OjaiInput.Settings settings, RunContext context) {
    Query built = database.connection().newQuery();
    String condition =
        new QueryText(schema, mapping, context::contextValue)
            .toOjai(requireNonNullElse(settings.query(), ""));
    if (condition != null) {
      // A condition may lead a driver to an index, which has another order.
      built.where(condition).orderBy(OjaiUrl.ID);
    }
    boolean remote = !database.url().startsWith(OjaiUrl.EMBEDDED);
    if (mapping.hasWhole() ? !settings.select().isEmpty() : remote) {
      Set<String> fields = new LinkedHashSet<>(List.of(OjaiUrl.ID));
      for (int column = 0; column < schema.size(); column++) {
        mapping.path(column).stream().limit(1).forEach(fields::add);
      }
      fields.forEach(field -> built.select(OjaiValues.path(List.of(field))));
      settings.select().forEach(path -> built.select(path));
    }
    if (settings.limit() != null) {
      built.limit(settings.limit());
    }
    return built.build();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Split next() {
    BatchBuilder rows = new BatchBuilder(schema);
    List<Split> rejects = new ArrayList<>();
    try {
      if (documents == null) {
        store = database.connection().getStore(table);
        stream = store.find(query);
        documents = stream.iterator();
      }
      while (!rows.isFull() && rejects.size() < MOST_REJECTS_HELD && documents.hasNext()) {
        add(OjaiValues.read(documents.next()), rows, rejects);
      }
    } catch (OjaiException e) {
      throw Database.failure(table, e);
    }
    if (rows.size() == 0 && rejects.isEmpty()) {
      return null;
    }
    Batch batch = rows.build();
    return output -> {
      for (Split reject : rejects) {
        reject.read(output);
      }
      if (batch.size() > 0) {
        output.emit(batch);
      }
    };
  }

  private void add(Map<String, @Nullable Object> document, BatchBuilder rows, List<Split> rejects) {
    long position = ++number;
    @Nullable Object[] values = new Object[schema.size()];
    ValueException fault = null;
    for (int index = 0; index < values.length; index++) {
      Column column = schema.column(index);
      try {
        Object value = mapping.valueOf(index, document);
        if (value == null && column.required()) {
          throw ValueException.required();
        }
        values[index] = value == null ? null : OjaiValues.fit(column, value);
      } catch (ValueException e) {
        fault = fault == null ? e.in(column) : fault;
      }
    }
    if (fault == null) {
      rows.addRow(values);
      return;
    }
    ValueException reason = fault;
    rejects.add(
        output ->
            output.rejectRecord(
                values,
                reason.code(),
                reason.getMessage(),
                Json.format(document),
                table,
                position));
  }

  @Override
  public void close() {
    try (Database closedLast = database;
        DocumentStore closedSecond = store) {
      if (stream != null) {
        stream.close();
      }
    }
  }
}
