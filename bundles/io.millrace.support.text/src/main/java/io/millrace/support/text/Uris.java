package io.millrace.support.text;

/** Tells URIs from paths. */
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
