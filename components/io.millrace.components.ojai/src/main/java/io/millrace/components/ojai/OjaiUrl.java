package io.millrace.components.ojai;

import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a URL says about its store, as far as that can be told without a driver. */
final class OjaiUrl {
  static final String ID = "_id";
  static final String EMBEDDED = "ojai:embedded:";
  static final String HBASE = "ojai:hbase:";
  static final String MAPR = "ojai:mapr:";
  static final String DEFAULT = EMBEDDED + ".millrace/ojai";
  static final String HELP =
      "The store: ojai:embedded:FOLDER, ojai:hbase: with or without its ZooKeeper servers, ojai:mapr: for MapR-DB, or another driver's URL. The default lies in the state directory.";

  private static final Pattern FORM = Pattern.compile("ojai:[\\w-]+:.*");

  private OjaiUrl() {}

  static void plan(String url, String table, @Nullable MaprSettings mapr, Planner planner) {
    if (planner.isKnown("table") && table.isBlank()) {
      planner.problem("the table needs a name", "table");
    }
    if (!planner.isKnown("url")) {
      return;
    }
    if (!FORM.matcher(url).matches() || url.strip().equals(EMBEDDED)) {
      planner.problem("an OJAI URL looks like ojai:embedded:FOLDER or ojai:mapr:", "url");
    }
    if (mapr != null && url.startsWith(MAPR)) {
      mapr.plan(planner);
    }
  }

  /** Gives an embedded store its absolute path, so that two spellings of one store are equal. */
  static String resolve(String url, RunContext context) throws IOException {
    if (!url.startsWith(EMBEDDED)) {
      return url;
    }
    Path folder =
        url.equals(DEFAULT)
            ? context.stateDirectory().resolve("ojai")
            : context.path(url.substring(EMBEDDED.length()));
    return EMBEDDED + folder.toFile().getCanonicalPath();
  }

  /** A vendor's URL may carry a password among its options. */
  static String show(String url) {
    if (url.startsWith(EMBEDDED)) {
      return url.substring(EMBEDDED.length());
    }
    return url.split("[?;]", 2)[0];
  }
}
