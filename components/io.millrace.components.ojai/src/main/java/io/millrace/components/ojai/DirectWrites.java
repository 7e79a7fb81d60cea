package io.millrace.components.ojai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.RunContext;
import io.millrace.ojai.driver.MillraceDriver;
import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.ojai.driver.document.PackedDocument;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.Query;

/**
 * Writes through a driver that has no transactions. Documents go straight to their table, unless it
 * is to be emptied first. Then they gather in an embedded store, which also finds duplicates, and
 * the table is not touched before the commit.
 */
final class DirectWrites implements StoreTransaction {
  private static final int GROUP_SIZE = 500;

  private final Database database;
  private final RunContext context;

  /** For each table that is to be emptied, whether by dropping it. */
  private final Map<String, Boolean> staged = new LinkedHashMap<>();

  private final Map<String, Progress> touched = new LinkedHashMap<>();
  private @Nullable Connection stage;

  /** What has been done to a table for good. */
  private static final class Progress {
    private final List<Destination> destinations = new ArrayList<>();
    private String state = "";

    long written() {
      return destinations.stream().mapToLong(Destination::written).sum();
    }
  }

  DirectWrites(Database database, RunContext context) {
    this.database = database;
    this.context = context;
  }

  @Override
  public Database database() {
    return database;
  }

  @Override
  public void begin(Duration wait) {}

  @Override
  public Connection connectionFor(String table) {
    return staged.containsKey(table) ? requireNonNull(stage) : database.connection();
  }

  private Progress progress(String table) {
    return touched.computeIfAbsent(table, name -> new Progress());
  }

  @Override
  public void create(String table) {
    database.connection().createStore(table).close();
    progress(table).state = "was created, and ";
  }

  @Override
  public void empty(String table, boolean recreate) {
    if (stage == null) {
      // Never committed. What a killed run leaves here, the job's next run clears away.
      String name = URLEncoder.encode(context.jobName() + "-" + context.componentId(), UTF_8);
      Path folder = context.stateDirectory().resolve("ojai-stage").resolve(name);
      stage = new MillraceDriver().connect(OjaiUrl.EMBEDDED + folder, null);
      ((StoreAdmin) stage).begin(Duration.ZERO);
    }
    stage.deleteStore(table);
    stage.createStore(table).close();
    staged.merge(table, recreate, Boolean::logicalOr);
  }

  @Override
  public Destination open(String table) {
    return staged.containsKey(table)
        ? new Destination(connectionFor(table).getStore(table))
        : openForGood(table);
  }

  private Destination openForGood(String table) {
    Destination destination = new Destination(database.connection().getStore(table));
    progress(table).destinations.add(destination);
    return destination;
  }

  @Override
  public void commit() {
    for (Map.Entry<String, Boolean> table : staged.entrySet()) {
      try {
        progress(table.getKey()).state = "may have lost some of its documents, and ";
        emptyForGood(table.getKey(), table.getValue());
        progress(table.getKey()).state = "was emptied, and ";
        copy(table.getKey());
      } catch (OjaiException e) {
        throw Database.failure(table.getKey(), e);
      }
    }
    close();
  }

  private void emptyForGood(String table, boolean recreate) {
    Connection connection = database.connection();
    if (recreate) {
      connection.deleteStore(table);
      connection.createStore(table).close();
    } else if (connection instanceof StoreAdmin admin) {
      admin.truncateStore(table);
    } else {
      try (DocumentStore store = connection.getStore(table);
          DocumentStream ids = store.find(connection.newQuery().select(OjaiUrl.ID).build())) {
        store.delete(ids);
        store.flush();
      }
    }
  }

  private void copy(String table) {
    Destination destination = openForGood(table);
    Query everything =
        connectionFor(table).newQuery().setOption(PackedDocument.QUERY_OPTION, true).build();
    try (DocumentStore target = destination.store();
        DocumentStore source = connectionFor(table).getStore(table);
        DocumentStream documents = source.find(everything)) {
      List<Document> group = new ArrayList<>();
      for (Iterator<Document> rest = documents.iterator(); rest.hasNext(); ) {
        group.add(OjaiValues.copy(rest.next(), database.connection()));
        if (group.size() == GROUP_SIZE || !rest.hasNext()) {
          destination.send(
              OjaiOutput.DataAction.INSERT_OR_REPLACE,
              group,
              (index, cause) -> {
                throw Database.failure(table, cause);
              });
          group.clear();
        }
      }
    }
  }

  @Override
  public void abort() {
    touched.forEach(
        (table, progress) -> {
          if (progress.written() > 0 || !progress.state.isEmpty()) {
            context.warn(
                OjaiUrl.show(database.url())
                    + " has no transactions: table "
                    + table
                    + " "
                    + progress.state
                    + "has taken at least "
                    + progress.written()
                    + " of this run's rows. "
                    + adviceFor(table));
          }
        });
    close();
  }

  private String adviceFor(String table) {
    return staged.containsKey(table)
        ? "Run the job again to load it anew."
        : "To finish, run the job again, with insertOrReplace in place of insert and createIfNotExists in place of create.";
  }

  private void close() {
    try (Database closing = database) {
      if (stage != null) {
        stage.close();
      }
    }
  }
}
