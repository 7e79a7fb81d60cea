package io.millrace.support.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The passwords that URLs spell out. */
public final class UrlPasswords {
  /** How the name of a property or URL parameter ends if it holds a secret. */
  public static final List<String> SECRET_ENDINGS =
      List.of("password", "passwd", "pwd", "passphrase", "secret", "token", "secretkey", "apikey");

  /** Compiled only for a job with a URL that may hold a password. */
  private static final class Compiled {
    static final List<Pattern> PATTERNS =
        List.of(
            Pattern.compile("://[^/:@\\s;?]*:([^/\\s;?]+)@"),
            Pattern.compile("(?i)jdbc:oracle:\\w+:[^/@:]+/([^@]+)@"),
            Pattern.compile(
                "(?i)(?:" + String.join("|", SECRET_ENDINGS) + ")=(\\{[^}]+\\}|[^;&]+)"));
  }

  private UrlPasswords() {}

  /** In each, the first group is the password. */
  public static List<Pattern> patterns() {
    return Compiled.PATTERNS;
  }

  public static List<String> findAll(String url) {
    List<String> passwords = new ArrayList<>();
    if (url.indexOf('@') >= 0 || url.indexOf('=') >= 0) {
      for (Pattern pattern : patterns()) {
        for (Matcher matcher = pattern.matcher(url); matcher.find(); ) {
          passwords.add(matcher.group(1));
        }
      }
    }
    return passwords;
  }
}
