package io.millrace.tests.spark;

import io.millrace.support.hadoop.Surroundings;
import io.millrace.support.spark.RunningSpark;
import io.millrace.support.spark.SparkInstance;
import io.millrace.support.spark.SparkLease;
import io.millrace.support.spark.SparkProperties;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;

/** The catalog that the tests share, since each new one takes seconds to create. */
final class Sparks {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  /** A state directory, whose {@code spark} folder is the default catalog. */
  static final Path STATE = scratch();

  static final String CONNECTION = "connection: {warehouse: '" + STATE.resolve("spark") + "'}";

  /** A document with days that Java's old calendar lacks. */
  static final String SKIPPED_DAYS =
      "SELECT struct(array(map('k', array(DATE'1582-10-05', null)), null) AS `it's`, struct(TIMESTAMP'1582-10-14 23:59:59.999999' AS at) AS `a.b`, CAST(null AS struct<day:date>) AS none) AS item";

  private Sparks() {}

  private static Path scratch() {
    try {
      Path folder = Files.createTempDirectory("millrace-spark-");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> org.assertj.core.util.Files.delete(folder.toFile())));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The Spark that jobs with no master use; with no metastore, the embedded catalog's. */
  static SparkLease lease(String metastore) throws IOException {
    SparkInstance instance =
        new SparkInstance(
            null,
            null,
            SparkInstance.Priority.NORMAL,
            null,
            metastore,
            null,
            null,
            null,
            null,
            false,
            32,
            300,
            Map.of());
    Surroundings here = Surroundings.of(name -> null, STATE, System.err::println);
    return RunningSpark.lease(new SparkProperties(instance, here), here, "tests");
  }

  static int freePort() throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    }
  }

  /** Orders with line breaks in quotes, repeated keys and nulls, of which every 9,973rd is bad. */
  static String orders(int count) {
    Random random = new Random(7);
    StringBuilder text = new StringBuilder("Exported orders\nid,customer,placed,amount,note\n");
    for (int id = 0; id < count; id++) {
      text.append(id)
          .append(',')
          .append(id % 101 == 0 ? "" : (random.nextBoolean() ? "c" : "C") + random.nextInt(5000))
          .append(',')
          .append(id == 0 ? "25/12/2026" : "0" + (1 + id % 9) + "/03/2026")
          .append(',')
          .append(id % 9973 == 5 ? "lots" : random.nextInt(500) + ".25")
          .append(',')
          .append(id % 7 == 0 ? "\"two\n" + id + ",lines, \"\"quoted\"\"\"" : "Núñez " + id)
          .append('\n');
    }
    return text.toString();
  }

  static final String ORDERS =
      "{id: long key, customer: string, placed: date, amount: 'decimal(10,2)', note: string}";
}
