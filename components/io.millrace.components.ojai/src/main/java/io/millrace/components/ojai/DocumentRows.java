package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.ojai.driver.document.PackedDocument;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.ojai.driver.query.Search;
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

/** An open {@link OjaiInput}. OJAI gives one stream, so each stretch of it is a split. */
final class DocumentRows implements Source.Rows {
  private static final int SPLIT_BYTES = 256 << 10;

  /** OJAI does not tell how large another driver's document is. */
  private static final int ASSUMED_DOCUMENT_BYTES = 2 << 10;

  private final Database database;
  private final String table;
  private final Schema schema;
  private final DocumentMapping mapping;
  private final @Nullable ColumnUnpacker unpacker;
  private final Query query;
  private final @Nullable NumbersInText recheck;

  /** What cuts down documents that had to come whole to be rechecked. */
  private final @Nullable Search cut;

  private final long limit;
  private @Nullable DocumentStore store;
  private @Nullable DocumentStream stream;
  private @Nullable Iterator<Document> documents;
  private long number;

  private DocumentRows(OjaiInput.Settings settings, Database database, RunContext context) {
    this.database = database;
    table = database.path(settings.table());
    schema = settings.columns();
    mapping = DocumentMapping.forReading(schema, settings.mapping());
    unpacker = ColumnUnpacker.of(schema, mapping);
    if (!database.connection().storeExists(table)) {
      throw database.noSuchTable(table, "");
    }
    QueryText text = new QueryText(schema, mapping, context::contextValue);
    String given = requireNonNullElse(settings.query(), "");
    recheck = text.recheck(given);
    limit = requireNonNullElse(settings.limit(), Long.MAX_VALUE);
    cut = recheck == null || settings.select().isEmpty() ? null : select(new Search(), settings);
    query = queryOf(settings, text.toOjai(given));
  }

  static Source.Rows open(OjaiInput.Settings settings, RunContext context) throws Exception {
    Database database =
        Database.connect(
            OjaiUrl.resolve(settings.url(), context), settings.mapr(), settings.cluster(), context);
    try {
      database.tablesBeingRead(context).add(database.path(settings.table()));
      return new DocumentRows(settings, database, context);
    } catch (RuntimeException e) {
      database.close();
      throw e instanceof JobException ? e : Database.failure(settings.table(), e);
    }
  }

  private Query queryOf(OjaiInput.Settings settings, @Nullable String condition) {
    Query built = database.connection().newQuery();
    if (condition != null) {
      // A condition may lead a driver to an index, which has another order.
      built.where(condition).orderBy(OjaiUrl.ID);
    }
    boolean ownDriver = database.connection() instanceof StoreAdmin;
    if (ownDriver) {
      built.setOption(PackedDocument.QUERY_OPTION, true);
    }
    // Our driver fetches whole documents in any case, so cutting them to the schema gains nothing.
    if (recheck == null && (mapping.hasWhole() ? !settings.select().isEmpty() : !ownDriver)) {
      select(built, settings);
    }
    if (recheck == null && settings.limit() != null) {
      built.limit(limit);
    }
    return built.build();
  }

  private <Q extends Query> Q select(Q built, OjaiInput.Settings settings) {
    Set<String> fields = new LinkedHashSet<>(List.of(OjaiUrl.ID));
    for (int column = 0; column < schema.size(); column++) {
      mapping.path(column).stream().limit(1).forEach(fields::add);
    }
    fields.forEach(field -> built.select(OjaiValues.path(List.of(field))));
    settings.select().forEach(path -> built.select(path));
    return built;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Split next() {
    List<Object> stretch = new ArrayList<>();
    try {
      if (documents == null) {
        store = database.connection().getStore(table);
        stream = store.find(query);
        documents = stream.iterator();
      }
      for (long bytes = 0;
          bytes < SPLIT_BYTES && number + stretch.size() < limit && documents.hasNext(); ) {
        Document document = documents.next();
        if (recheck != null && !recheck.passes(document)) {
          continue;
        }
        if (cut != null) {
          document =
              Trees.toDocument(cut.project(Trees.fields(requireNonNull(Trees.copyOf(document)))));
        }
        PackedDocument packed = PackedDocument.in(document);
        stretch.add(packed == null ? OjaiValues.read(document) : packed);
        bytes += packed == null ? ASSUMED_DOCUMENT_BYTES : packed.bytes();
      }
    } catch (OjaiException e) {
      throw Database.failure(table, e);
    }
    long before = number;
    number += stretch.size();
    return stretch.isEmpty() ? null : output -> emit(stretch, before, output);
  }

  /** Takes documents that are packed, or maps. */
  private void emit(List<Object> stretch, long before, Output output) {
    BatchBuilder rows = new BatchBuilder(schema, stretch.size());
    for (int index = 0; index < stretch.size(); index++) {
      try {
        if (!(stretch.get(index) instanceof PackedDocument packed)) {
          add(Trees.fields(stretch.get(index)), before + index + 1, rows, output);
        } else if (unpacker == null || !unpacker.add(packed, rows)) {
          add(packed.tree(), before + index + 1, rows, output);
        }
      } catch (OjaiException e) {
        throw Database.failure(table, e);
      }
      if (rows.isFull() || (index == stretch.size() - 1 && rows.size() > 0)) {
        output.emit(rows.build());
      }
    }
  }

  private void add(
      Map<String, @Nullable Object> document, long position, BatchBuilder rows, Output output) {
    @Nullable Object[] values = new Object[schema.size()];
    ValueException fault = null;
    for (int index = 0; index < values.length; index++) {
      Column column = schema.column(index);
      try {
        Object value = OjaiValues.readValue(mapping.valueOf(index, document));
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
    } else {
      String record = Json.format(OjaiValues.readValue(document));
      output.rejectRecord(values, fault.code(), fault.getMessage(), record, table, position);
    }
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
