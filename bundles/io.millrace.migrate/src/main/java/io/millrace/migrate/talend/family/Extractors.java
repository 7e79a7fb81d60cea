package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.model.job.JobComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Components that take a column apart. */
final class Extractors {
  private Extractors() {}

  static void register(Families families) {
    families.add(
        "tExtractDelimitedFields",
        step -> {
          String separator = step.values().separator("FIELDSEPARATOR");
          extractNew(
              step,
              step.transform("ExtractDelimitedFields")
                  .set("separator", separator == null ? null : RowChanges.unescaped(separator))
                  .when(step.is("TRIM"), "trim")
                  .when(!step.is("CHECK_FIELDS_NUM"), "raggedRows"));
        });
    families.add(
        "tExtractPositionalFields",
        step ->
            extractNew(
                step,
                step.transform("ExtractPositionalFields")
                    .set("widths", TextFiles.widths(step))
                    .set("trim", step.is("TRIM") ? null : false)
                    .when(!step.is("CHECK_FIELDS_NUM"), "raggedRows")));
    families.add(
        "tExtractRegexFields",
        step -> {
          step.parameters().pass("CHECK_FIELDS_NUM");
          Entries keys =
              step.transform("ExtractRegexFields")
                  .set("regex", step.values().needed("REGEX"))
                  .set("eachMatch", true);
          extractNew(step, keys);
        });
  }

  /** A column without a path is the input's of its name, or null. */
  static void extractPaths(Step step, Entries keys, String column, Map<String, String> paths) {
    List<Field> fields =
        step.node().columns().stream().filter(field -> paths.containsKey(field.name())).toList();
    extract(
        step,
        keys,
        column,
        fields.isEmpty() ? List.of(Field.of("unused", "String")) : fields,
        paths);
  }

  /** The fields are those columns of the schema that the input lacks. */
  private static void extractNew(Step step, Entries keys) {
    step.parameters().pass("IGNORE_SOURCE_NULL");
    List<String> old = step.input().names();
    List<Field> fields =
        step.node().columns().stream().filter(field -> !old.contains(field.name())).toList();
    if (fields.isEmpty() && keys.toMap().get("regex") instanceof String regex) {
      // It still drops the rows that do not match, and an empty group gives it a field.
      keys.set("regex", regex + "()");
      fields = List.of(Field.of("unused", "String"));
    } else if (fields.isEmpty()) {
      keys.toMap().keySet().retainAll(JobComponent.KEYS);
      keys.set("type", "Replicate");
      step.parameters().pass("TRIM", "CHECK_FIELDS_NUM");
      step.remark("its schema has no column that its input lacks, so it extracts nothing");
      Shapes.give(step, new Flow(step.id(), step.input().columns()), Map.of());
      return;
    }
    extract(step, keys, step.parameters().get("FIELD"), Text.withGroups(step, fields), Map.of());
  }

  private static void extract(
      Step step, Entries keys, String column, List<Field> fields, Map<String, String> paths) {

    boolean kept =
        (step.node().columns().isEmpty() || Field.find(step.node().columns(), column) != null)
            && Field.find(fields, column) == null;
    keys.set("column", step.input().column(column).name())
        .when(kept, "keepColumn")
        .when(step.is("DIE_ON_ERROR"), "dieOnError")
        .set("fields", Schemas.parsed(step, fields, paths));
    List<Field> columns = new ArrayList<>(step.input().columns());
    columns.removeIf(field -> !kept && field.name().equals(column));
    if (fields.stream().noneMatch(field -> step.input().names().contains(field.name()))) {
      step.passRowsOn();
    }
    columns.removeIf(field -> Field.find(fields, field.name()) != null);
    columns.addAll(fields);
    Shapes.give(step, new Flow(step.id(), columns), Map.of());
  }
}
