package io.millrace.migrate.talend.job;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Node;
import io.millrace.migrate.talend.item.Parameters;
import java.util.List;
import java.util.stream.Stream;

/** The settings of a whole job that change what it does. */
final class JobSettings {
  private JobSettings() {}

  /** Returns what is left to do. */
  static List<String> translate(JobTranslation job) {
    Parameters settings = job.design().parameters();
    if (settings.is("MULTI_THREAD_EXECATION")) {
      job.remark("Talend ran the subjobs side by side; here they take turns, each on all threads");
    }
    if (Stream.of("ON_STATCATCHER_FLAG", "ON_LOGCATCHER_FLAG", "ON_METERCATCHER_FLAG")
        .anyMatch(settings::is)) {
      job.remark(
          "the job's Stats & Logs settings are left out; 'millrace history' has each run's figures");
    }
    if (!settings.is("IMPLICIT_TCONTEXTLOAD") || job.steps().isEmpty()) {
      return List.of();
    }
    int top = job.design().nodes().stream().mapToInt(Node::y).min().orElse(0) - 96;
    String first = job.claim("start");
    String file = job.claim("contextFile");
    job.add(first, "Prejob", 32, top);
    Entries reader = job.add(file, "FileInputDelimited", 160, top).set("after", first);
    job.add(job.claim("loadContext"), "ContextLoad", 288, top)
        .set("from", file)
        .set("unknown", "ignore");
    String separator = Java.constant(settings.get("FIELDSEPARATOR"));
    if (settings.is("FROM_DATABASE_FLAG_IMPLICIT_CONTEXT") || separator == null) {
      String todo =
          "the implicit context load reads a database, or has a computed separator; give it a source of key and value";
      reader.set("todo", todo);
      return List.of(file + ": " + todo);
    }
    // A value may hold the separator, so lines are cut at the first one only.
    reader
        .set("type", "FileInputRegex")
        .set(
            "path",
            job.steps()
                .iterator()
                .next()
                .values()
                .pathOf(settings.get("IMPLICIT_TCONTEXTLOAD_FILE")))
        .text("regex", "^(?![#!])(.*?)" + (separator.isEmpty() ? "=" : separator) + "(.*)$")
        .set(
            "schema",
            Schemas.plain(List.of(Field.of("key", "String"), Field.of("value", "String"))))
        .set("skipUnmatched", true)
        .set("allowEmpty", true);
    return List.of();
  }
}
