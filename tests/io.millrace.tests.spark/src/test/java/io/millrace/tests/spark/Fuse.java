package io.millrace.tests.spark;

import java.util.function.Predicate;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEventListener;
import org.apache.spark.sql.execution.datasources.SQLHadoopMapReduceCommitProtocol;
import org.apache.spark.sql.internal.SharedState;
import scala.collection.immutable.Seq;

/**
 * Ends a commit at one of its steps as a kill would: from there on, the run changes nothing in the
 * catalog or in a table's folder. A step is named by its number and what happens.
 */
public final class Fuse implements AutoCloseable {
  private static final String PROTOCOL = "spark.sql.sources.commitProtocolClass";
  private static volatile Fuse fitted;

  private final SharedState spark;
  private final Predicate<String> blowsAt;
  private final ExternalCatalogEventListener listener = this::onEvent;
  private int steps;
  private volatile String blownAt;

  Fuse(SparkSession session, Predicate<String> blowsAt) {
    this.blowsAt = blowsAt;
    spark = session.sharedState();
    spark.externalCatalog().addListener(listener);
    spark.conf().set(PROTOCOL, Protocol.class.getName());
    fitted = this;
  }

  private void onEvent(ExternalCatalogEvent event) {
    String text = event.toString();
    if (text.contains("PreEvent") && (steps > 0 || text.contains("_mr_commit"))) {
      step(text);
    }
  }

  private synchronized void step(String what) {
    String name = ++steps + " " + what;
    if (blownAt == null && blowsAt.test(name)) {
      blownAt = name;
    }
    if (blownAt != null) {
      throw new LinkageError("killed at " + blownAt); // Nothing takes this for a passing fault.
    }
  }

  /** Null if the run came to its end. */
  String blownAt() {
    return blownAt;
  }

  @Override
  public void close() {
    spark.externalCatalog().removeListener(listener);
    spark.conf().remove(PROTOCOL);
  }

  /** Spark's own, with steps. */
  public static final class Protocol extends SQLHadoopMapReduceCommitProtocol {
    private final boolean counts;

    public Protocol(String job, String path, boolean dynamic) {
      super(job, path, dynamic);
      counts = fitted.steps > 0 && !path.contains("_mr_commit");
    }

    private void step(String what) {
      if (counts) {
        fitted.step(what);
      }
    }

    @Override
    public boolean deleteWithJob(FileSystem files, Path path, boolean recursive) {
      boolean deleted = super.deleteWithJob(files, path, recursive);
      step("deleted");
      return deleted;
    }

    @Override
    public void commitJob(JobContext job, Seq<FileCommitProtocol.TaskCommitMessage> tasks) {
      step("staged");
      super.commitJob(job, tasks);
      step("moved");
    }

    @Override
    public void abortJob(JobContext job) {
      if (fitted.blownAt == null) {
        super.abortJob(job);
      }
    }
  }
}
