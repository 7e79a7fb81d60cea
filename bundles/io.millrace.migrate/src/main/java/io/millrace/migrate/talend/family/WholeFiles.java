package io.millrace.migrate.talend.family;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.support.text.Template;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Outputs whose file is one value: Java spells it, and a FileOutputFullRow commits it. */
final class WholeFiles {
  private static final List<Field> TEXT = List.of(Field.of("text", "String"));

  private WholeFiles() {}

  static void register(Families families) {
    families.add("tFileOutputRaw", WholeFiles::raw, "FILENAME_PATH:=FILENAME");
    families.add("tPivotToColumnsDelimited", WholeFiles::pivot);
  }

  private static void raw(Step step) {
    Flow input = step.input();
    String column = input.names().stream().findFirst().orElse("content");
    String spelling = "out.text = routines.RawContent.asLatin1(%s, %s);";
    String encoding = value(step, "ENCODING");
    Entries output;
    if (pathMayChangeByRow(step)) {
      Entries source = step.action("JavaInput");
      String content = Reference.spell("globals." + source.toMap().get("forEach"), column);
      source
          .set("schema", Schemas.plain(TEXT))
          .set("code", spelling.formatted(content, encoding) + "\nemit();");
      output = Shapes.helper(step, "FileOutputFullRow", "File", new Flow(step.id(), TEXT)).keys();
    } else {
      step.output("FLOW", input);
      step.passRowsOn();
      Shapes.Helper bytes = spelling(step, "JavaFlex", input);
      bytes
          .keys()
          .set("start", "int rows = 0;")
          .set(
              "main",
              "if (++rows > 1) throw new IllegalStateException(\"a second row would replace the first\");\n"
                  + spelling.formatted(Java.row(column), encoding));
      step.input(new Flow(bytes.id(), TEXT));
      output = step.sink("FileOutputFullRow");
      step.remark("it writes one row; a second, which replaced the first in Talend, stops the job");
    }
    asItIs(step, output).set("encoding", "ISO-8859-1").set("skipIfEmpty", true);
  }

  private static boolean pathMayChangeByRow(Step step) {
    String path = step.parameters().get("FILENAME");
    return step.rows().readsInput(path)
        || (step.followsSideEffects() && path.matches("(?s).*\\b(globalMap|context)\\b.*"));
  }

  /** Its columns are known only when the rows have ended, which no Pivot allows. */
  private static void pivot(Step step) {
    Parameters parameters = step.parameters();
    String function = parameters.get("AGGREGATION_FUNCTION");
    if (!function.matches("first|last")) {
      throw new Untranslatable("its columns depend on the rows; list them in a Pivot");
    }
    List<String> groups = parameters.column("GROUPBYS", "INPUT_COLUMN");
    String key = Template.escape(Java.quote(step.id() + "_TABLE"));
    step.output("FLOW", step.input());
    step.passRowsOn();
    Shapes.Helper cells = Shapes.helper(step, "JavaFlex", "Cells", step.input());
    cells
        .keys()
        .set("dieOnError", true)
        .set(
            "start",
            "var table = new routines.PivotTable(%s);"
                .formatted(groups.stream().map(Java::quote).collect(Collectors.joining(", "))))
        .set(
            "main",
            "table.%s(JsonTree.array(%s), %s, %s);\ncontinue;"
                .formatted(
                    function.equals("last") ? "put" : "putIfAbsent",
                    groups.stream().map(Java::row).collect(Collectors.joining(", ")),
                    Java.row(parameters.get("PIVOT_COLUMN")),
                    Java.row(parameters.get("AGGREGATION_COLUMN"))))
        .set(
            "end",
            "globalMap.put(%s, table.text(%s, %s));"
                .formatted(key, value(step, "FIELDSEPARATOR"), value(step, "ROWSEPARATOR")));
    // A count gives one row, and only once the table is complete.
    Shapes.Helper end = Shapes.helper(step, "AggregateRow", "End", new Flow(cells.id(), TEXT));
    end.keys().set("aggregates", Map.of("rows", "count()"));
    Shapes.Helper text = spelling(step, "JavaRow", new Flow(end.id(), TEXT));
    text.keys().set("code", "out.text = (String) globalMap.remove(%s);".formatted(key));
    step.input(new Flow(text.id(), TEXT));
    asItIs(step, step.sink("FileOutputFullRow")).set("encoding", Text.encoding(step, false));
    step.remark("it holds its table in memory");
  }

  private static Shapes.Helper spelling(Step step, String type, Flow from) {
    Shapes.Helper helper = Shapes.helper(step, type, "Text", from);
    helper.keys().set("schema", Schemas.plain(TEXT)).set("copy", false).set("dieOnError", true);
    return helper;
  }

  private static Entries asItIs(Step step, Entries output) {
    return output
        .set("path", step.values().path("FILENAME"))
        .set("lineSeparator", "")
        .set("compression", "none")
        .set("dieOnError", true);
  }

  private static String value(Step step, String setting) {
    return step.values().java(step.parameters().get(setting));
  }
}
