package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.DatePatterns;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** tFileOutputLDIF, as Java that spells each record and a writer of that text. */
final class LdifFiles {
  private LdifFiles() {}

  static void write(Step step) {
    step.parameters().pass("VALIDATE_DISTINGUISHED_NAME");
    List<Field> columns = step.node().columns();
    if (columns.isEmpty()) {
      step.todo("it has no columns in Talend");
    }
    Shapes.prepareSink(step);
    Text.asWritten(step);
    List<Field> entry = List.of(Field.of("entry", "String"));
    String file = "new java.io.File(" + step.values().pathAsJava("FILENAME") + ")";
    Shapes.Helper text = Shapes.helper(step, "JavaFlex", "Entries", step.input());
    text.keys()
        .set("schema", Schemas.plain(entry))
        .set("copy", false)
        .set("start", "boolean first = " + (step.is("APPEND") ? file + ".length() == 0;" : "true;"))
        .set(
            "main",
            "out.entry = (first ? \"version: 1\\n\" : \"\") + "
                + entry(step)
                + ";\nfirst = false;");
    step.input(new Flow(text.id(), entry));
    Entries keys = step.sink("FileOutputFullRow");
    keys.set("path", step.values().path("FILENAME"))
        .set("lineSeparator", "")
        .when(step.is("APPEND"), "append")
        .when(step.is("DELETE_EMPTYFILE"), "skipIfEmpty");
  }

  private static String entry(Step step) {
    String change = step.parameters().get("CHANGETYPE");
    boolean modifies = change.equals("modify");
    Map<String, Parameters.Row> settings = new HashMap<>();
    step.parameters()
        .table(modifies ? "MODIFYCONFIG" : "MULTIVALUECOLUMNS")
        .forEach(row -> settings.put(row.get("SCHEMA_COLUMN"), row));
    StringBuilder java = new StringBuilder();
    for (Field field : step.input().columns()) {
      String value = field.isDate() ? DatePatterns.format(step, field) : Java.row(field.name());
      Parameters.Row row = settings.get(field.name());
      String operation = row == null ? "add" : row.get("OPERATION");
      if (java.isEmpty()) {
        java.append(
            "new routines.LdifEntry(%s, %s, %s, %s)"
                .formatted(
                    value,
                    Java.quote(change),
                    step.values().java(step.parameters().get("WRAP")),
                    Text.encoding(step, false) == null
                        ? Java.quote("UTF-8")
                        : step.values().java(step.parameters().get("ENCODING"))));
      } else if (field.type().equals("byte[]")
          || (row != null && (row.is("BINARY") || row.is("BASE64")))) {
        step.todo("its column " + field.name() + " is binary or Base64, and only text is written");
      } else if (!change.equals("delete") && !(modifies && operation.equals("none"))) {
        java.append(
            "\n    .with(%s, %s, %s, %s)"
                .formatted(
                    Java.quote(field.name()),
                    value,
                    modifies ? Java.quote(operation) : "null",
                    row != null && row.is("ISMULTIVALUE")
                        ? step.values().java(row.get("SEPARATOR"))
                        : "null"));
      }
    }
    return java + "\n    .text()";
  }
}
