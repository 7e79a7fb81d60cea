package io.millrace.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;

/** What one would write by hand to put a file's lines into HBase. */
public final class MutatorLoop {
  static final String FAMILY = "cf";

  private MutatorLoop() {}

  /** Takes ZooKeeper's address, a table and a file. */
  public static void main(String[] arguments) throws IOException {
    Configuration configuration = HBaseConfiguration.create();
    configuration.set(HConstants.ZOOKEEPER_QUORUM, arguments[0]);
    byte[] family = Bytes.toBytes(FAMILY);
    try (Connection connection = ConnectionFactory.createConnection(configuration);
        BufferedMutator mutator = connection.getBufferedMutator(TableName.valueOf(arguments[1]));
        BufferedReader lines = Files.newBufferedReader(Path.of(arguments[2]))) {
      byte[][] qualifiers = Bytes.toByteArrays(lines.readLine().split("\\|", -1));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] fields = line.split("\\|", -1);
        Put put = new Put(Bytes.toBytes(fields[1] + "_" + fields[0]));
        for (int i = 2; i < fields.length; i++) {
          put.addColumn(family, qualifiers[i], Bytes.toBytes(fields[i]));
        }
        mutator.mutate(put);
      }
    }
  }
}
