package io.millrace.migrate.talend;

import io.millrace.migrate.talend.item.Item;
import io.millrace.migrate.talend.job.Secrets;
import io.millrace.migrate.talend.secret.SecretJava;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A project's own routines, which are Java already. */
final class Routines {
  private Routines() {}

  /** The routine's source, which reads its secrets from the environment. */
  static String source(Item routine, String path, Secrets secrets, Report report) {
    byte[] bytes = routine.content();
    String text = new String(bytes, StandardCharsets.UTF_8);
    if (!Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8))) {
      text = new String(bytes, Charset.forName("windows-1252"));
      report.add(
          Report.Section.ROUTINES,
          path + " was not UTF-8 and was read as windows-1252; look at its accented letters");
    }
    return SecretJava.replace(
        text.replace("\r\n", "\n"),
        (word, value) ->
            "io.millrace.runtime.job.RoutineSecrets.read(\"%s\")"
                .formatted(
                    secrets.variable(
                        routine.label() + " " + word, value, "the " + word + " in " + path)));
  }
}
