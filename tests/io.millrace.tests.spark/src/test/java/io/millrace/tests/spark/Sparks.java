package io.millrace.tests.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** The catalog that the tests share, since each new one takes seconds to create. */
final class Sparks {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  /** A state directory, whose {@code spark} folder is the default catalog. */
  static final Path STATE = scratch();

  static final String CONNECTION = "connection: {warehouse: '" + STATE.resolve("spark") + "'}";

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
