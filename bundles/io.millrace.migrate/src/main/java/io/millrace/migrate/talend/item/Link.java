package io.millrace.migrate.talend.item;

import java.util.Set;

/**
 * A link between two nodes.
 *
 * @param label the row's name in Java
 * @param sourceLabel its name in the source's Java, which differs where two links were made one
 * @param schema the name of the source's schema that it carries
 * @param order among the links of its source
 * @param mergeOrder among the inputs of a tUnite
 */
public record Link(
    String source,
    String target,
    String connector,
    boolean lookup,
    String label,
    String sourceLabel,
    String schema,
    int order,
    int mergeOrder,
    Parameters parameters) {
  private static final int LOOKUP_STYLE = 8;
  private static final Set<String> TRIGGERS =
      Set.of(
          "SUBJOB_OK",
          "SUBJOB_ERROR",
          "COMPONENT_OK",
          "COMPONENT_ERROR",
          "RUN_IF",
          "ITERATE",
          "PARALLELIZE",
          "SYNCHRONIZE");

  static Link of(Element link) {
    return new Link(
        link.get("source"),
        link.get("target"),
        link.get("connectorName"),
        link.number("lineStyle") == LOOKUP_STYLE,
        link.get("label"),
        link.get("label"),
        link.get("metaname"),
        link.number("outputId"),
        link.number("mergeOrder"),
        new Parameters(link));
  }

  /** The connector also names the schema. */
  static Link of(String source, String connector, String label, String target) {
    return of(
        Element.of(
            "connection",
            "source",
            source,
            "target",
            target,
            "connectorName",
            connector,
            "label",
            label,
            "metaname",
            connector));
  }

  Link asLookup() {
    return new Link(
        source, target, connector, true, label, sourceLabel, schema, order, mergeOrder, parameters);
  }

  Link asMain() {
    return new Link(
        source,
        target,
        connector,
        false,
        label,
        sourceLabel,
        schema,
        order,
        mergeOrder,
        parameters);
  }

  public boolean carriesRows() {
    return !TRIGGERS.contains(connector);
  }

  public boolean iterates() {
    return connector.equals("ITERATE");
  }

  Link between(String from, String to) {
    return new Link(
        from, to, connector, lookup, label, sourceLabel, schema, order, mergeOrder, parameters);
  }

  /** This link, as it would be if it came from where another comes from. */
  Link fedBy(Link other) {
    return new Link(
        other.source,
        target,
        other.connector,
        lookup,
        label,
        other.sourceLabel,
        other.schema,
        other.order,
        mergeOrder,
        parameters);
  }
}
