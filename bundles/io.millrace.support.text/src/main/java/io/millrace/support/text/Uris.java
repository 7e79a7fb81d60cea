package io.millrace.support.text;

import java.util.Set;

/** Tells URIs from paths. */
public final class Uris {
  private static final Set<String> HADOOP_SCHEMES =
      Set.of("hdfs", "webhdfs", "swebhdfs", "viewfs", "s3a", "abfs", "abfss", "gs", "ofs", "o3fs");

  private Uris() {}

  /** Whether a name starts with {@code scheme:/}. One letter is a Windows drive. */
  public static boolean hasScheme(String name) {
    int end = name.indexOf(":/");
    for (int at = 0; at < end; at++) {
      char letter = name.charAt(at);
      if (!Character.isLetterOrDigit(letter) && letter != '+' && letter != '-') {
        return false;
      }
    }
    return end > 1;
  }

  /** Whether a text can only be meant for one of Hadoop's file systems. */
  public static boolean isOfHadoop(String text) {
    return hasScheme(text) && HADOOP_SCHEMES.contains(text.substring(0, text.indexOf(':')));
  }
}
