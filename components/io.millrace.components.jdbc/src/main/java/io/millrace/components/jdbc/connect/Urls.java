package io.millrace.components.jdbc.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.settings.Secret;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a JDBC URL may show, what it must not, and which file it names. */
final class Urls {
  private static final String SECRET_NAME = "(?i)[\\w.]*(?:password|passwd|pwd|secret|token)\\w*";
  private static final List<String> SECRETS =
      List.of(
          "[?&]" + SECRET_NAME + "=([^&]+)",
          "[;:]\\s*" + SECRET_NAME + "\\s*=\\s*(?:\\{((?:[^}]|}})+)}|([^;]+))",
          "[(,]\\s*" + SECRET_NAME + "\\s*=([^,)]+)",
          "//[^/:@?;]*:([^;]+)@",
          "^jdbc:oracle:\\w+:[^/@]+/\"?(.+?)\"?@");
  private static final List<String> FILE_PREFIXES =
      List.of("jdbc:h2:file:", "jdbc:h2:", "jdbc:sqlite:");

  private Urls() {}

  static boolean isSecretName(String property) {
    return property.matches(SECRET_NAME);
  }

  /** Every password in the URL, as written and as a driver would decode it. */
  static List<String> secrets(String url) {
    List<String> secrets = new ArrayList<>();
    if (url.indexOf('=') < 0 && url.indexOf('@') < 0) {
      return secrets;
    }
    for (String pattern : SECRETS) {
      Matcher match = Pattern.compile(pattern).matcher(url);
      while (match.find()) {
        String secret = match.group(match.group(1) == null ? 2 : 1);
        secrets.add(secret);
        secrets.add(decoded(secret));
      }
    }
    return secrets;
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }

  static String mask(String text, List<String> secrets) {
    if (secrets.isEmpty()) {
      return text;
    }
    List<String> longestFirst = new ArrayList<>(secrets);
    longestFirst.sort(Comparator.comparingInt(String::length).reversed());
    for (String secret : longestFirst) {
      text = secret.isBlank() ? text : text.replace(secret, Secret.MASK);
    }
    return text;
  }

  /** The URL without its passwords and properties. */
  static String shown(String url) {
    String masked = mask(url, secrets(url));
    return masked.substring(0, endOfAddress(masked));
  }

  private static int endOfAddress(String url) {
    for (int at = 0; at < url.length(); at++) {
      if (url.charAt(at) == '?' || url.charAt(at) == ';') {
        return at;
      }
    }
    return url.length();
  }

  /** The path in the URL of an embedded database, or null if it names no plain file. */
  static @Nullable String file(String url) {
    for (String prefix : FILE_PREFIXES) {
      if (url.startsWith(prefix)) {
        String path = url.substring(prefix.length(), endOfAddress(url));
        // One letter before a colon is a drive; anything else is a protocol, such as mem or tcp.
        int colon = path.indexOf(':');
        return path.isEmpty() || path.startsWith("~") || (colon >= 0 && colon != 1) ? null : path;
      }
    }
    return null;
  }

  /** The URL with another path in place of its {@link #file}. */
  static String withFile(String url, String file, Path other) {
    int end = endOfAddress(url);
    return url.substring(0, end - file.length()) + other + url.substring(end);
  }
}
