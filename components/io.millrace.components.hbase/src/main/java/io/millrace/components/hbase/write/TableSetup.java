package io.millrace.components.hbase.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.TableAction;
import io.millrace.components.hbase.HBaseOutput;
import io.millrace.components.hbase.layout.ShellText;
import io.millrace.components.hbase.table.Tables;
import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.jspecify.annotations.Nullable;

/** Checks {@code actionOnTable} against the table as it is, and later carries it out. */
final class TableSetup {
  private final HBaseTable table;
  private final HBaseOutput.Settings settings;
  private final boolean exists;
  private final boolean creates;
  private final List<ColumnFamilyDescriptor> newFamilies = new ArrayList<>();
  private @Nullable TableDescriptor current;
  private @Nullable String done;

  TableSetup(HBaseTable table, HBaseOutput.Settings settings, List<String> families)
      throws IOException {
    this.table = table;
    this.settings = settings;
    TableAction action = settings.actionOnTable();
    exists = table.exists();
    if (!exists && !action.createsMissingTable()) {
      throw Tables.missing(
          table,
          "; to have it created, set actionOnTable: "
              + (action.discardsRows() ? "dropIfExistsAndCreate" : "createIfNotExists"));
    }
    if (exists && action == TableAction.CREATE) {
      throw new JobException(
          table + " exists already; set actionOnTable to createIfNotExists, or to dropAndCreate");
    }
    creates = !exists || (action.discardsRows() && action != TableAction.TRUNCATE);
    List<String> missing = new ArrayList<>(families);
    if (!creates) {
      if (!action.discardsRows()) {
        Tables.requireEnabled(table);
      }
      current = table.descriptor();
      List<String> present = current == null ? families : Tables.families(current);
      if (action != TableAction.CREATE_IF_NOT_EXISTS) {
        Tables.requireFamilies(table, present, families);
      }
      missing.removeAll(present);
    }
    missing.forEach(family -> newFamilies.add(newFamily(family)));
    for (String family : families) {
      if (settings.bulkLoad() && family(family).getEncryptionType() != null) {
        throw new JobException(
            table
                + " encrypts the family "
                + family
                + ", and a bulk load's files would be plain; remove bulkLoad");
      }
    }
  }

  private ColumnFamilyDescriptor newFamily(String name) {
    return ColumnFamilyDescriptorBuilder.newBuilder(name.getBytes(UTF_8))
        .setMaxVersions(settings.versions())
        .setCompressionType(Compression.Algorithm.valueOf(settings.compression().name()))
        .build();
  }

  /** Whether rows that are there now are thrown away. */
  boolean discards() {
    return exists && settings.actionOnTable().discardsRows();
  }

  /** Whether the table will have no rows but the input's. */
  boolean startsEmpty() {
    return !exists || discards();
  }

  /** Whether the table cannot be made before all keys are known. */
  boolean needsKeys() {
    return creates && settings.regions() != null;
  }

  /** A family as it will be. */
  ColumnFamilyDescriptor family(String name) {
    ColumnFamilyDescriptor present =
        current == null ? null : current.getColumnFamily(name.getBytes(UTF_8));
    return present == null ? newFamily(name) : present;
  }

  /** Where the table's regions will start, unless {@link #needsKeys}. */
  List<byte[]> splitKeys() throws IOException {
    if (!creates) {
      return table.splitKeys();
    }
    SortedSet<byte[]> keys = new TreeSet<>(Arrays::compareUnsigned);
    settings.splitKeys().forEach(key -> keys.add(ShellText.parse(key)));
    return List.copyOf(keys);
  }

  void apply(List<byte[]> splitKeys) throws IOException {
    if (discards()) {
      done = "may have been disabled or emptied";
      if (creates) {
        table.drop();
        done = "was dropped";
      } else {
        table.truncate();
        done = "was emptied";
      }
    }
    if (creates) {
      table.create(
          TableDescriptorBuilder.newBuilder(table.name()).setColumnFamilies(newFamilies).build(),
          splitKeys);
      done = exists ? "was created anew" : "was created";
    } else {
      for (ColumnFamilyDescriptor family : newFamilies) {
        table.addFamily(family);
      }
    }
  }

  /** What has been done to the table for good, if anything. */
  @Nullable String done() {
    return done;
  }
}
