package io.millrace.components.ojai;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.ojai.driver.MillraceDriver;
import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.text.Names;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.Connection;
import org.ojai.store.Driver;
import org.ojai.store.DriverManager;

/**
 * An open connection.
 *
 * @param url as {@link OjaiUrl#resolve} gives it
 * @param tablePrefix what leads to a MapR cluster other than the first
 */
record Database(String url, Connection connection, String tablePrefix) implements AutoCloseable {
  static Database connect(
      String url, @Nullable MaprSettings mapr, @Nullable Cluster cluster, RunContext context)
      throws Exception {
    // Made first in any case, so that DriverManager starts up with this thread's own class loader.
    MillraceDriver own = new MillraceDriver();
    try {
      if (url.startsWith(OjaiUrl.MAPR)) {
        MaprClient client =
            new MaprClient(requireNonNullElse(mapr, MaprSettings.DEFAULTS), context);
        return new Database(url, client.connect(url), client.tablePrefix());
      }
      if (url.startsWith(OjaiUrl.HBASE)) {
        return new Database(url, own.connect(HBaseStore.open(url, cluster, context)), "");
      }
      Driver driver = own.accepts(url) ? own : vendorsDriver(url);
      return new Database(url, driver.connect(url, driver.newDocument()), "");
    } catch (OjaiException | IllegalArgumentException e) {
      // A driver's own words may repeat the URL, so they are no cause.
      throw new JobException(
          "cannot open "
              + OjaiUrl.show(url)
              + ": "
              + String.valueOf(e.getMessage()).replace(url, OjaiUrl.show(url)));
    }
  }

  private static Driver vendorsDriver(String url) {
    try {
      return DriverManager.getDriver(url);
    } catch (OjaiException e) {
      throw new JobException(
          "no OJAI driver accepts " + OjaiUrl.show(url) + "; add the driver's jars with --lib");
    }
  }

  /** The name that the driver knows a job's table by. */
  String path(String table) {
    if (tablePrefix.isEmpty() || table.startsWith("/mapr/")) {
      return table;
    }
    return tablePrefix + (table.startsWith("/") ? "" : "/") + table;
  }

  /** MapR-DB has no decimal type. */
  boolean holdsDecimals() {
    return !url.startsWith(OjaiUrl.MAPR);
  }

  JobException noSuchTable(String table, String advice) {
    String hint =
        connection instanceof StoreAdmin admin ? Names.hint(table, admin.storeNames()) : "";
    return new JobException(
        "there is no table " + table + " in " + OjaiUrl.show(url) + advice + hint);
  }

  /** A driver's failure, for the user. */
  static JobException failure(String table, Exception e) {
    return new JobException(
        "table " + table + ": " + requireNonNullElse(e.getMessage(), e.toString()), e);
  }

  /** The tables of this URL that the subjob's sources read. They open before its sinks do. */
  @SuppressWarnings("unchecked") // Only this method knows the key.
  Set<String> tablesBeingRead(RunContext context) throws Exception {
    return context.sharedInSubjob(
        List.of(Database.class, url), Set.class, ConcurrentHashMap::newKeySet);
  }

  @Override
  public void close() {
    connection.close();
  }
}
