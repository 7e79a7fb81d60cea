package io.millrace.support.hbase;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.HadoopFailures;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.jspecify.annotations.Nullable;

/** Words HBase's failures for users: one line, with no list of retries. */
public final class HBaseFailures {
  private static final String NO_SERVER =
      "its servers do not answer; check that HBase is running, and that their host names resolve here";

  /** Parts of HBase's messages, and what they mean. The first that is found counts. */
  private static final List<Map.Entry<String, String>> MEANINGS =
      List.of(
          Map.entry(
              "KeeperErrorCode = NoNode",
              "ZooKeeper knows of no running HBase there; check the path after the servers, or zookeeper.znode.parent"),
          Map.entry(
              "KeeperErrorCode",
              "ZooKeeper does not answer; check its hosts and ports, and that it is running"),
          Map.entry(
              "Authentication is required",
              "the cluster asks for Kerberos; set cluster.configDirectory or HBASE_CONF_DIR to its configuration, and log in"),
          Map.entry(
              "server's Kerberos principal",
              "the servers' principal is not known; set cluster.configDirectory or HBASE_CONF_DIR to the cluster's configuration"),
          Map.entry(
              "fall back to SIMPLE auth",
              "the cluster does not use Kerberos; remove kerberos under cluster"),
          Map.entry("NamespaceNotFoundException", "its namespace does not exist"),
          Map.entry("NoSuchColumnFamilyException", "it lacks a column family that the job names"),
          Map.entry("TableNotFoundException", "it does not exist"),
          Map.entry("TableNotEnabledException", "it is disabled; enable it in HBase's shell"),
          Map.entry(
              "RegionTooBusyException",
              "its region stays too busy to take more; split the table, or use a bulk load"),
          Map.entry(
              "NotServingRegionException",
              "no server has one of its regions; it is disabled, or a server has stopped"),
          Map.entry("Connection refused", NO_SERVER),
          Map.entry(
              "ConnectionClosedException",
              "a server closed the connection; it has stopped, or the cluster asks for Kerberos and hbase-site.xml was not found"),
          Map.entry("UnknownHostException", NO_SERVER),
          Map.entry("CallTimeoutException", NO_SERVER),
          Map.entry("failed servers list", NO_SERVER));

  private static final Pattern DENIAL = Pattern.compile("Insufficient permissions[^\\n]*");

  private static final Pattern RESTART =
      Pattern.compile(
          "Connection refused|(NotServingRegion|RegionOpening|ServerNotRunningYet|RegionServer(Stopped|Aborted))Exception");

  private HBaseFailures() {}

  /** Whether a server that is down, or not up yet, would fail a call in this way. */
  static boolean mayBeARestart(Throwable failure) {
    return causes(failure).anyMatch(cause -> RESTART.matcher(cause.toString()).find());
  }

  /** Returns "cannot VERB WHAT: why". */
  public static JobException of(String verb, Object what, Exception failure) {
    return new JobException("cannot " + verb + " " + what + ": " + reason(failure), failure);
  }

  public static boolean isMissingTable(Throwable failure) {
    return causes(failure).anyMatch(TableNotFoundException.class::isInstance);
  }

  public static boolean isDenial(Throwable failure) {
    return causes(failure).anyMatch(cause -> DENIAL.matcher(cause.toString()).find());
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, HBaseFailures::causeOf);
  }

  private static String reason(Throwable failure) {
    StringBuilder all = new StringBuilder();
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = causeOf(cause)) {
      all.append(cause).append('\n');
      root = cause.getMessage() == null ? root : cause;
    }
    Matcher denial = DENIAL.matcher(all);
    if (denial.find()) {
      return denial.group().replaceFirst("^I", "i");
    }
    for (Map.Entry<String, String> known : MEANINGS) {
      if (all.indexOf(known.getKey()) >= 0) {
        return known.getValue();
      }
    }
    return HadoopFailures.reason(root);
  }

  private static @Nullable Throwable causeOf(Throwable failure) {
    return failure instanceof RetriesExhaustedWithDetailsException batch
            && batch.getNumExceptions() > 0
        ? batch.getCause(0)
        : failure.getCause();
  }
}
