package io.millrace.compiler.export;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A library's classes for particular releases of Java. In a jar that declares such, Java looks for
 * every class in nine places, which costs a tenth of a short job's time. So the choice is made when
 * the jar is built, as far as it is the same on every Java that runs a job.
 */
final class Releases {
  private static final int OLDEST = 17;
  private static final String FOLDER = "META-INF/versions/";
  private static final Pattern VERSIONED = Pattern.compile(FOLDER + "(\\d{1,4})/(.+)");

  private Releases() {}

  /** Returns each file's name in the exported jar, with the name that it has in the library. */
  static Map<String, String> resolve(List<String> names) {
    Map<String, String> sources = new TreeMap<>();
    Map<String, Integer> chosen = new HashMap<>();
    for (String name : names) {
      Matcher versioned = VERSIONED.matcher(name);
      int release = versioned.matches() ? Integer.parseInt(versioned.group(1)) : 0;
      String target = release > 0 && release <= OLDEST ? versioned.group(2) : name;
      if (chosen.merge(target, release, Math::max) == release) {
        sources.put(target, name);
      }
    }
    return sources;
  }

  static boolean isForLaterJava(String name) {
    return name.startsWith(FOLDER);
  }
}
