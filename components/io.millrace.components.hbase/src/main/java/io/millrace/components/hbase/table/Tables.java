package io.millrace.components.hbase.table;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.support.hbase.HBaseTable;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptor;

/** What reading and writing both need to know of a job's table. */
public final class Tables {
  private Tables() {}

  /** The identities of the tables that the subjob reads. Sources open before sinks do. */
  @SuppressWarnings("unchecked") // Only this method knows the key.
  public static Set<Object> beingRead(RunContext context) throws Exception {
    return context.sharedInSubjob(Tables.class, Set.class, ConcurrentHashMap::newKeySet);
  }

  public static JobException missing(HBaseTable table, String advice) throws IOException {
    String nearest = Names.nearest(table.name().getNameAsString(), table.session().tableNames());
    return new JobException(
        "there is no "
            + table
            + " in "
            + table.session()
            + (nearest == null ? advice : "; did you mean '" + nearest + "'?"));
  }

  public static void requireEnabled(HBaseTable table) throws IOException {
    if (!table.isEnabled()) {
      throw new JobException(table + " is disabled; enable it in HBase's shell");
    }
  }

  public static List<String> families(TableDescriptor descriptor) {
    return Stream.of(descriptor.getColumnFamilies())
        .map(ColumnFamilyDescriptor::getNameAsString)
        .toList();
  }

  public static void requireFamilies(HBaseTable table, List<String> present, List<String> wanted) {
    for (String family : wanted) {
      if (!present.contains(family)) {
        throw new JobException(
            table
                + " has no column family '"
                + family
                + "', only "
                + String.join(", ", present)
                + "; set family or mapping");
      }
    }
  }
}
