package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.jdk.javaapi.CollectionConverters;

/** A query's partition is lost after Spark has computed it, as with its executor. */
public class LostBlockTest {
  private static final AtomicInteger ATTEMPTS = new AtomicInteger();

  /** The query calls it, in the second partition. Returns the attempt's number. */
  public static String loseOnce() {
    int attempt = ATTEMPTS.incrementAndGet();
    if (attempt == 1) {
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> lose());
    }
    return Integer.toString(attempt);
  }

  private static void lose() {
    BlockManager blocks = SparkEnv.get().blockManager();
    for (BlockId block :
        CollectionConverters.asJava(
            blocks.getMatchingBlockIds(id -> id.name().matches("rdd_\\d+_1")))) {
      blocks.removeBlock(block, true);
    }
  }

  private static Result read(Path folder, String function, String engine) {
    ATTEMPTS.set(0);
    return new Workspace(folder)
        .run(
            """
            components:
              source:
                type: SparkInput
                %s
                query: SELECT if(id = 0, 0, %s(reflect('%s', 'loseOnce'))) AS n FROM range(0, 2, 1, 2)
              log: {type: LogRow, from: source, format: json}
            """
                .formatted(Sparks.CONNECTION, function, LostBlockTest.class.getName()),
            "--engine=" + engine);
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "spark"})
  void itIsComputedAgainAndMustHoldTheSameRows(String engine, @TempDir Path folder) {
    assertThat(read(folder, "length", engine).succeeds().out()).isEqualTo("{\"n\":0}\n{\"n\":1}\n");
    assertThat(ATTEMPTS).hasValue(2);

    read(folder, "int", engine).exits(1).says("was computed again and gave other rows");
  }
}
