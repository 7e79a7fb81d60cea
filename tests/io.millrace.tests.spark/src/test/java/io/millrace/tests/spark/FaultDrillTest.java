package io.millrace.tests.spark;

import io.millrace.testkit.faults.Fault;
import io.millrace.testkit.faults.FaultDrill;
import io.millrace.testkit.faults.Place;
import io.millrace.testkit.faults.Target;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
    named = "drill.rounds",
    matches = ".+",
    disabledReason = "a round on Spark takes too long for every build")
class FaultDrillTest extends FaultDrill {
  @Override
  protected List<Target> targets() {
    return List.of(
        table("spark drop", "dropIfExistsAndCreate")
            .promising(Target.Promise.SETTLED_BY_THE_NEXT_RUN),
        table("spark append", "createIfNotExists"));
  }

  private static Target table(String name, String action) {
    return Target.of(
        name,
        project -> new NewTable(),
        Set.of(Fault.KILL, Fault.CUT, Fault.RESTART),
        "type: SparkOutput, <PLACE>, actionOnTable: " + action,
        "type: SparkInput, <PLACE>");
  }

  /** The relay stands before the metastore. */
  private static final class NewTable implements Place {
    private static final AtomicInteger TABLES = new AtomicInteger();

    private final Metastore metastore;
    private final String table = "drill" + TABLES.incrementAndGet();

    NewTable() throws Exception {
      metastore = Metastore.shared();
    }

    @Override
    public String address() {
      return "connection: {metastore: 'thrift://127.0.0.1:${port}'}, table: " + table;
    }

    @Override
    public List<String> leftovers() throws Exception {
      return Stream.concat(
              metastore.tables().stream(), Stream.of(metastore.warehouse().toFile().list()))
          .filter(name -> name.startsWith(table + "_"))
          .toList();
    }

    /**
     * Spark clears up as it starts, which in this process it did long ago, so the last killed run's
     * folder and its mark remain. LZ4 removes its own libraries once they are an hour old. No
     * setting moves the empty folder for artifacts.
     */
    @Override
    public List<String> leftoversAmong(List<String> temporary) {
      List<String> rest =
          temporary.stream().filter(name -> !name.matches("liblz4.*|artifacts-.*")).toList();
      boolean oneRuns =
          rest.size() == 2 && rest.stream().allMatch(name -> name.startsWith(".millrace-"));
      return oneRuns ? List.of() : rest;
    }

    @Override
    public int port() {
      return metastore.port();
    }

    @Override
    public void restart(Random random) throws Exception {
      metastore.restart(Duration.ofSeconds(10));
    }

    @Override
    public List<String> javaOptions() {
      return List.of("@" + Sparks.ROOT.resolve("releng/libraries/spark/jvm.options"));
    }
  }
}
