package io.millrace.benchmarks;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;

/** Writes a table's keys and cells to a file, as the plainest program on HBase's client would. */
public final class ScanLoop {
  private ScanLoop() {}

  /** Takes ZooKeeper's address, the table and the file. */
  public static void main(String[] arguments) throws IOException {
    Configuration configuration = HBaseConfiguration.create();
    configuration.set(HConstants.ZOOKEEPER_QUORUM, arguments[0]);
    try (Connection connection = ConnectionFactory.createConnection(configuration);
        Table table = connection.getTable(TableName.valueOf(arguments[1]));
        ResultScanner rows = table.getScanner(new Scan().setCacheBlocks(false));
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(Path.of(arguments[2])))) {
      for (Result row : rows) {
        out.write(row.getRow());
        for (Cell cell : row.rawCells()) {
          out.write(',');
          out.write(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
        }
        out.write('\n');
      }
    }
  }
}
