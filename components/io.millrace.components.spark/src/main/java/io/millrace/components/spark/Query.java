package io.millrace.components.spark;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.support.text.ValueText;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * What a SparkInput asks Spark for.
 *
 * @param rows one column for each of the schema's
 * @param fields what those columns were before their {@link Transit}
 */
record Query(Dataset<Row> rows, Schema schema, List<StructField> fields, String label) {
  private static final Pattern PARAMETER = Pattern.compile("(?<![:\\w]):([A-Za-z_]\\w*)");

  static Query of(SparkInput.Settings settings, Session session, RunContext context) {
    String source;
    if (settings.table() == null) {
      // As a subquery, a command such as DROP TABLE is a syntax error.
      source = "(" + requireNonNull(settings.query()).replaceFirst(";\\s*$", "") + "\n)";
    } else {
      Catalog.requireTable(session, settings.schemaName(), settings.table(), "");
      source = Sql.name(Sql.qualified(settings.schemaName(), settings.table()));
    }
    String sql =
        "SELECT * FROM " + source + (settings.where() == null ? "" : " WHERE " + settings.where());
    Dataset<Row> all = session.spark().sql(sql, parameters(sql, context));
    List<StructField> fields = List.of(all.schema().fields());
    Schema schema = settings.schema() == null ? SparkTypes.schemaOf(fields) : settings.schema();
    List<String> selected = new ArrayList<>();
    List<StructField> chosen = new ArrayList<>();
    for (Column column : schema.columns()) {
      StructField field = Catalog.field(fields, column.sourceName(), settings.label());
      SparkTypes.of(field); // It refuses what cannot be read.
      selected.add(
          Transit.sending(Sql.quote(field.name()), field.dataType()) + " AS c" + chosen.size());
      chosen.add(field);
    }
    return new Query(
        all.selectExpr(selected.toArray(new String[0])), schema, chosen, settings.label());
  }

  private static Map<String, @Nullable Object> parameters(String sql, RunContext context) {
    Map<String, @Nullable Object> values = new HashMap<>();
    for (Matcher name = PARAMETER.matcher(sql); name.find(); ) {
      try {
        Object value = context.contextValue(name.group(1));
        values.put(
            name.group(1),
            value instanceof UUID || value instanceof LocalTime ? ValueText.format(value) : value);
      } catch (JobException unknown) {
        // It may stand in a string or a type. If not, Spark names it as unbound.
      }
    }
    return values;
  }
}
