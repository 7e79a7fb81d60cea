package io.millrace.support.hadoop;

/** Tells URIs from paths, without loading any of Hadoop's classes. */
public final class Uris {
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
}
