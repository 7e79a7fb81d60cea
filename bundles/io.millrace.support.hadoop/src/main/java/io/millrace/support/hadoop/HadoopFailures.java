package io.millrace.support.hadoop;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.jspecify.annotations.Nullable;

/** Words Hadoop's failures for users: one line, with no server's stack trace. */
public final class HadoopFailures {
  /** Parts of Hadoop's messages, and what they mean. The first that is found counts. */
  private static final List<Map.Entry<String, String>> MEANINGS =
      List.of(
          Map.entry("DiskSpace quota", "the folder's space quota is used up"),
          Map.entry("NameSpace quota", "the folder's quota of files is used up"),
          Map.entry(
              "could only be written to",
              "no DataNode can take the data; they are stopped, full or out of reach"),
          Map.entry(
              "are bad. Aborting",
              "the DataNodes that were taking the data have stopped or are full"),
          Map.entry(
              "is not allowed to impersonate",
              "the cluster does not let this user act as HADOOP_PROXY_USER; unset that, or see the cluster's hadoop.proxyuser settings"),
          Map.entry("Could not obtain block", "no DataNode that holds a part of it answers"),
          Map.entry("safe mode", "the NameNode is in safe mode; try again when it has left that"),
          Map.entry(
              "SIMPLE authentication is not enabled",
              "the cluster asks for Kerberos; set kerberos under cluster, or HADOOP_CONF_DIR to the cluster's configuration"),
          Map.entry(
              "fall back to SIMPLE auth",
              "the cluster does not use Kerberos; remove kerberos under cluster"),
          Map.entry(
              "specify server's Kerberos principal",
              "the server's principal is not known; set configDirectory or HADOOP_CONF_DIR to the cluster's configuration"),
          Map.entry(
              "No valid credentials provided",
              "Kerberos gave no ticket for the server; the login has expired, or the server's principal is wrong"),
          Map.entry("Client cannot authenticate via", "the Kerberos login has expired"));

  private HadoopFailures() {}

  /** Returns "cannot VERB NAME: why". */
  public static JobException of(String verb, Object name, Throwable failure) {
    return new JobException("cannot " + verb + " " + name + ": " + reason(failure), failure);
  }

  public static String reason(Throwable failure) {
    String message = requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String meaning = meaning(cause);
      if (meaning != null) {
        return meaning;
      }
    }
    return message.lines().findFirst().orElse("").replaceAll("(\\w+\\.)+\\w+Exception: ", "");
  }

  private static @Nullable String meaning(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof UnknownHostException) {
      return "its host or name service is not known; check the name, and that configDirectory or"
          + " HADOOP_CONF_DIR names the cluster's configuration";
    }
    if (cause instanceof ConnectException || cause instanceof NoRouteToHostException) {
      return "the server does not answer; check its host and port, and that it is running";
    }
    if (cause instanceof UnsupportedFileSystemException
        || cause instanceof ClassNotFoundException) {
      return message + "; add the jars of that file system's connector with --lib";
    }
    for (Map.Entry<String, String> known : MEANINGS) {
      if (message.contains(known.getKey())) {
        return known.getValue();
      }
    }
    return null;
  }
}
