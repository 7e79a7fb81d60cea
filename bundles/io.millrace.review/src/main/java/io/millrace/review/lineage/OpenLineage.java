package io.millrace.review.lineage;

import static io.millrace.support.text.Json.object;

import io.millrace.api.data.Column;
import io.millrace.api.lineage.Use;
import io.millrace.support.text.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lineage as an OpenLineage JobEvent, which describes a job apart from any run. */
public final class OpenLineage {
  private static final String PRODUCER = "urn:millrace";
  private static final String SPEC = "https://openlineage.io/spec/";

  private final Lineage lineage;
  private final String namespace;
  private final Map<Map<String, Object>, Set<Map<String, Object>>> inputs = new LinkedHashMap<>();

  private OpenLineage(Lineage lineage, String namespace) {
    this.lineage = lineage;
    this.namespace = namespace;
  }

  /** Spells the event, with the job in a namespace. */
  public static String of(Lineage lineage, String namespace, Instant time) {
    return Json.formatIndented(new OpenLineage(lineage, namespace).event(time));
  }

  private Map<String, Object> event(Instant time) {
    lineage
        .inputs()
        .forEach(
            (dataset, schema) -> {
              Set<Map<String, Object>> fields = fieldsOf(dataset);
              for (Column column : schema.columns()) {
                fields.add(object("name", column.sourceName(), "type", column.type().toString()));
              }
            });
    // Several sinks may write one file or table.
    Map<Map<String, Object>, List<Traced>> written = new LinkedHashMap<>();
    lineage
        .outputs()
        .forEach(
            (dataset, traced) ->
                written.computeIfAbsent(name(dataset), key -> new ArrayList<>()).add(traced));
    List<Object> outputs = new ArrayList<>();
    written.forEach(
        (name, flows) ->
            outputs.add(with(name, "facets", object("columnLineage", facet(Traced.union(flows))))));
    List<Object> read = new ArrayList<>();
    inputs.forEach(
        (name, fields) ->
            read.add(
                fields.isEmpty()
                    ? name
                    : with(
                        name,
                        "facets",
                        object(
                            "schema",
                            with(
                                facet("1-1-1", "SchemaDatasetFacet"),
                                "fields",
                                List.copyOf(fields))))));
    return object(
        "eventTime",
        time.toString(),
        "producer",
        PRODUCER,
        "schemaURL",
        SPEC + "2-0-2/OpenLineage.json#/$defs/JobEvent",
        "job",
        object("namespace", namespace, "name", lineage.job()),
        "inputs",
        read,
        "outputs",
        outputs);
  }

  private Set<Map<String, Object>> fieldsOf(Dataset input) {
    return inputs.computeIfAbsent(name(input), key -> new LinkedHashSet<>());
  }

  private Map<String, Object> name(Dataset dataset) {
    boolean inside = dataset.namespace().isEmpty();
    boolean own = inside || dataset.name().startsWith("(");
    return object(
        "namespace", inside ? namespace : dataset.namespace(),
        "name", own ? lineage.job() + "." + dataset.component() : dataset.name());
  }

  private Map<String, Object> facet(Traced traced) {
    Map<String, Object> fields = new LinkedHashMap<>();
    traced
        .columns()
        .forEach((name, trail) -> fields.put(name, object("inputFields", inputFields(trail))));
    Map<String, Object> facet = with(facet("1-2-0", "ColumnLineageDatasetFacet"), "fields", fields);
    return with(facet, "dataset", inputFields(traced.rows()));
  }

  private static Map<String, Object> facet(String version, String name) {
    return object(
        "_producer",
        PRODUCER,
        "_schemaURL",
        SPEC + "facets/" + version + "/" + name + ".json#/$defs/" + name);
  }

  private List<Map<String, Object>> inputFields(Trail trail) {
    List<String> words = new ArrayList<>(trail.steps());
    trail.doubts().forEach(doubt -> words.add("uncertain: " + doubt));
    Map<Map<String, Object>, Set<Object>> uses = new LinkedHashMap<>();
    for (Origin origin : trail.origins()) {
      fieldsOf(origin.dataset());
      uses.computeIfAbsent(
              with(name(origin.dataset()), "field", origin.field()), key -> new LinkedHashSet<>())
          .add(
              object(
                  "type", origin.use().isDirect() ? "DIRECT" : "INDIRECT",
                  "subtype", origin.use().name(),
                  "description", origin.use() == Use.IDENTITY ? "" : String.join("; ", words)));
    }
    return uses.entrySet().stream()
        .map(field -> with(field.getKey(), "transformations", List.copyOf(field.getValue())))
        .toList();
  }

  private static Map<String, Object> with(Map<String, Object> object, String key, Object value) {
    Map<String, Object> longer = new LinkedHashMap<>(object);
    longer.put(key, value);
    return longer;
  }
}
