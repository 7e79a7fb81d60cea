package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hbase.HBase;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class MigrationsTest extends Migrations {
  @Override
  HBase hbase() {
    return HBase.shared();
  }

  @Override
  Hdfs hdfs() {
    return Hdfs.shared();
  }

  @Override
  void logIn() {
    workspace.env("HADOOP_USER_NAME", USER);
  }

  private Result importPairs(TestDatabase database, String flags) {
    return workspace.millrace(
        ("sqoop import --table pairs --hbase-table pairs --column-family cf --username etl --connect "
                + database.url()
                + flags)
            .split(" "));
  }

  @Test
  void rowsThatWouldShareARowKeyNameTheFlagToAdd() throws IOException {
    TestDatabase database =
        PostgresServer.newDatabase()
            .execute(
                "CREATE TABLE pairs (a text, b text, n int, PRIMARY KEY (a, b))",
                "INSERT INTO pairs VALUES ('a_b', 'c', 1), ('a', 'b_c', 2)");

    importPairs(database, "").exits(2).says("--hbase-row-key a,b");
    importPairs(database, " --hbase-row-key a,b").exits(1).says("--hbase-create-table");
    String flags = " --hbase-row-key a,b --hbase-create-table --hbase-bulkload";
    importPairs(database, flags).exits(1).says("--hbase-escape-row-key");
    importPairs(database, flags + " --hbase-escape-row-key").succeeds();

    assertThat(hbase().rows("pairs")).hasSize(2);
  }
}
