package io.millrace.ojai.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.jspecify.annotations.Nullable;
import org.ojai.store.exceptions.StoreException;

/** How a store lies in its table: each document in one cell of its own row. */
final class StoreFormat {
  private static final String FAMILY_NAME = "d";
  private static final String VERSION_KEY = "millrace.ojai.format";
  private static final String VERSION = "1";

  static final byte[] FAMILY = FAMILY_NAME.getBytes(UTF_8);
  static final byte[] QUALIFIER = "ojai".getBytes(UTF_8);

  private StoreFormat() {}

  static TableDescriptor descriptor(TableName name) {
    // Otherwise a deletion would hide a document that is inserted in the same millisecond.
    ColumnFamilyDescriptor family =
        ColumnFamilyDescriptorBuilder.newBuilder(FAMILY).setNewVersionBehavior(true).build();
    return TableDescriptorBuilder.newBuilder(name)
        .setValue(VERSION_KEY, VERSION)
        .setColumnFamily(family)
        .build();
  }

  static boolean isStore(TableDescriptor descriptor) {
    return descriptor.getValue(VERSION_KEY) != null;
  }

  /** Keeps the driver from reading, emptying or dropping a table that is not its own. */
  static void check(HBaseTable table) throws IOException {
    TableDescriptor descriptor = table.descriptor();
    if (descriptor == null) {
      return;
    }
    String version = descriptor.getValue(VERSION_KEY);
    if (version == null) {
      throw new StoreException("HBase's " + table + " is not an OJAI store; choose another name");
    }
    if (!version.equals(VERSION)) {
      throw new StoreException(
          "HBase's "
              + table
              + " has format "
              + version
              + ", and this driver knows only "
              + VERSION
              + "; use a newer one");
    }
  }

  static Put put(byte[] key, byte[] value) {
    return new Put(key, true).addColumn(FAMILY, QUALIFIER, value);
  }

  static Delete delete(byte[] key) {
    return new Delete(key).addColumns(FAMILY, QUALIFIER);
  }

  static Get get(byte[] key) {
    return new Get(key).addFamily(FAMILY);
  }

  static byte @Nullable [] valueOf(Result row) {
    return row.getValue(FAMILY, QUALIFIER);
  }

  static CheckAndMutate swap(byte[] key, byte @Nullable [] expected, byte @Nullable [] value) {
    CheckAndMutate.Builder check = CheckAndMutate.newBuilder(key);
    if (expected == null) {
      check.ifNotExists(FAMILY, QUALIFIER);
    } else {
      check.ifEquals(FAMILY, QUALIFIER, expected);
    }
    return value == null ? check.build(delete(key)) : check.build(put(key, value));
  }
}
