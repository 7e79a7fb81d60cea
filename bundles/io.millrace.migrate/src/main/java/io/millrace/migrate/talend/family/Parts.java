package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Outputs that Talend splits or zips. They are written whole, and Java then does the rest. */
final class Parts {
  private static final Pattern CHANGING =
      Pattern.compile("(Date|Time|Numeric|[Rr]andom)[\\w.]*\\(");

  private Parts() {}

  /** Talend splits rather than zips where both are ticked, and does not zip what it appends. */
  static void delimited(Step step, Entries keys, String lineEnd) {
    boolean zips = step.is("COMPRESS") && !step.is("APPEND");
    boolean csv = step.is("CSV_OPTION");
    if (!step.is("SPLIT")) {
      if (zips) {
        finish(step, keys, "zip", List.of());
      }
    } else if (step.is("APPEND")) {
      step.todo("it appends to each of several files; append to one");
    } else {
      finish(
          step,
          keys,
          "splitText",
          List.of(
              setting(step, "SPLIT_EVERY"),
              encoding(step),
              String.valueOf(step.is("INCLUDEHEADER")),
              keys.toMap().containsKey("lineSeparator") ? setting(step, lineEnd) : Java.quote("\n"),
              !csv ? Java.quote("") : setting(step, "TEXT_ENCLOSURE"),
              Java.quote(keys.toMap().containsKey("escape") ? "\\" : "")));
    }
  }

  static void xml(Step step, Entries keys) {
    if (step.is("SPLIT")) {
      List<String> roots =
          step.parameters().column("ROOT_TAGS", "TAG").stream().map(step.values()::java).toList();
      finish(
          step,
          keys,
          "splitXml",
          List.of(
              setting(step, "SPLIT_EVERY"),
              encoding(step),
              roots.isEmpty() ? Java.quote("root") : String.join(", ", roots)));
    }
  }

  /** A writer's encoding, as Java. */
  static String encoding(Step step) {
    return Text.encoding(step, false) == null ? Java.quote("UTF-8") : setting(step, "ENCODING");
  }

  private static String setting(Step step, String name) {
    String code = step.parameters().get(name);
    String literal = Java.literal(code);
    return step.values().java(literal == null ? code : Java.quote(literal));
  }

  private static void finish(Step step, Entries keys, String routine, List<String> arguments) {
    String path = Java.withoutComments(step.values().pathAsJava("FILENAME"));
    String target = path.contains("?") ? "(" + path + ")" : path;
    // A name that holds the time would differ between the two components.
    String whole =
        CHANGING.matcher(path).find()
            ? "new java.io.File(%s).getAbsoluteFile().getParent() + \"/\" + jobName + \".%s.whole\""
                .formatted(target, step.id())
            : target + " + \".whole\"";
    keys.set("path", "${java:" + whole + "}");
    List<String> all = new ArrayList<>(List.of(whole, target));
    all.addAll(arguments);
    Shapes.helper(step, "Java", routine.equals("zip") ? "Zip" : "Parts", null)
        .keys()
        .set("after", step.id() + ".component")
        .set("code", "routines.FileParts." + routine + "(" + String.join(", ", all) + ");");
  }
}
