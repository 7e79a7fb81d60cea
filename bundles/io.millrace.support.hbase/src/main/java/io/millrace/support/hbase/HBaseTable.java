package io.millrace.support.hbase;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.jspecify.annotations.Nullable;

/** A table's name in one session, and what can be done to the table as a whole. */
public record HBaseTable(HBaseSession session, TableName name) {
  /** HBase's limit on a row key's length. */
  public static final int LONGEST_KEY = Short.MAX_VALUE;

  private Admin admin() throws IOException {
    return session.connection().getAdmin();
  }

  /** For one thread, which closes it. */
  public Table open() throws IOException {
    return session.connection().getTable(name);
  }

  /** Equal for one table, whichever session and spelling lead to it. */
  public Object identity() {
    return List.of(session.connection().getClusterId(), name);
  }

  public boolean exists() throws IOException {
    try (Admin admin = admin()) {
      return admin.tableExists(name);
    }
  }

  public boolean isEnabled() throws IOException {
    try (Admin admin = admin()) {
      return admin.isTableEnabled(name);
    }
  }

  /** Returns null for a user who may only read and write, since HBase hides it from those. */
  public @Nullable TableDescriptor descriptor() throws IOException {
    try (Admin admin = admin()) {
      return admin.getDescriptor(name);
    } catch (AccessDeniedException e) {
      return null;
    }
  }

  /** The first key of each region but the first, in order. */
  public List<byte[]> splitKeys() throws IOException {
    try (RegionLocator regions = session.connection().getRegionLocator(name)) {
      return Stream.of(regions.getStartKeys()).filter(key -> key.length > 0).toList();
    }
  }

  public void create(TableDescriptor descriptor, List<byte[]> splitKeys) throws IOException {
    try (Admin admin = admin()) {
      if (splitKeys.isEmpty()) {
        admin.createTable(descriptor);
      } else {
        admin.createTable(descriptor, splitKeys.toArray(byte[][]::new));
      }
    }
  }

  public void addFamily(ColumnFamilyDescriptor family) throws IOException {
    try (Admin admin = admin()) {
      admin.addColumnFamily(name, family);
    }
  }

  public void drop() throws IOException {
    try (Admin admin = admin()) {
      disable(admin);
      admin.deleteTable(name);
    }
  }

  /** Keeps the families and the regions. */
  public void truncate() throws IOException {
    try (Admin admin = admin()) {
      disable(admin);
      admin.truncateTable(name, true);
    }
  }

  /** A run that was killed may have left the table disabled. */
  private void disable(Admin admin) throws IOException {
    if (admin.isTableEnabled(name)) {
      admin.disableTable(name);
    }
  }

  /**
   * HBase stamps changes in milliseconds, and a deletion hides a later put that has the same stamp.
   */
  public static void awaitNextStamp() throws InterruptedException {
    Thread.sleep(2);
  }

  @Override
  public String toString() {
    return "table " + name.getNameAsString();
  }
}
