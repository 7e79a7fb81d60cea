package io.millrace.components.spark;

import io.millrace.api.JobException;
import io.millrace.support.spark.SparkLease;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.util.CollectionAccumulator;

/**
 * What each partition of a query held whenever it was computed. One that is lost is computed again
 * in a new Spark job, which does not know that others have been read, and so does not mind if a
 * query that is not repeatable now deals its rows out in another way.
 */
final class Digests implements Serializable {
  private final CollectionAccumulator<long[]> computed;

  Digests(SparkLease spark) {
    computed = spark.context().sc().collectionAccumulator();
  }

  /** A partition's digest is the sum of these, since its rows may come in any order. */
  static long of(UnsafeRow row) {
    return 1L << Integer.SIZE | Integer.toUnsignedLong(row.hashCode());
  }

  /** Called in a task. Spark takes it only from attempts that succeed. */
  void add(int partition, long digest) {
    computed.add(new long[] {partition, digest});
  }

  void requireAgreement(String source) {
    Map<Long, Long> first = new HashMap<>();
    for (long[] entry : computed.value()) {
      if (first.computeIfAbsent(entry[0], unused -> entry[1]) != entry[1]) {
        throw new JobException(
            "a lost part of "
                + source
                + " was computed again and gave other rows; run the job again");
      }
    }
  }
}
