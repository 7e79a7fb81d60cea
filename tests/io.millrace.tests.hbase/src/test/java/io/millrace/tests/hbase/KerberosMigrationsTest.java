package io.millrace.tests.hbase;

import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hadoop.Kdc;
import io.millrace.testkit.hbase.HBase;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** As a script does it: kinit, and then the command. */
@Tag("kerberos")
class KerberosMigrationsTest extends Migrations {
  private static Path ticketCache;

  @BeforeAll
  static void kinit() throws Exception {
    HBase.secure();
    Kdc.shared().addUser(USER, "correct horse");
    HBase.secure().grant(USER, "RW");
    ticketCache = Kdc.shared().ticketCache(USER, "correct horse");
  }

  @Override
  HBase hbase() {
    return HBase.secure();
  }

  @Override
  Hdfs hdfs() {
    return Hdfs.secure();
  }

  @Override
  void logIn() {
    workspace
        .env("KRB5_CONFIG", Kdc.shared().configFile().toString())
        .env("KRB5CCNAME", ticketCache.toString());
  }
}
