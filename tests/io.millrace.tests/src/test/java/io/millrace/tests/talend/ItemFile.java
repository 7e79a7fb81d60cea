package io.millrace.tests.talend;

/** Writes the XML of a Talend job. Settings are NAME=VALUE, and ' in Java stands for a quote. */
final class ItemFile {
  private final StringBuilder xml = new StringBuilder();
  private boolean inNode;
  private int nodes;

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace("'", "&quot;")
        .replace("`", "&apos;")
        .replace("\n", "&#xA;");
  }

  /** Adds XML as it is, inside the last node. */
  ItemFile inside(String text) {
    xml.append(text);
    return this;
  }

  /** Adds XML as it is, beside the nodes. */
  ItemFile beside(String text) {
    xml.append(inNode ? "</node>\n" : "").append(text);
    inNode = false;
    return this;
  }

  /** Each parameter is NAME:TYPE=VALUE. */
  ItemFile context(String name, String... parameters) {
    beside("<context name='" + name + "'>");
    for (String parameter : parameters) {
      String[] parts = parameter.split("[:=]", 3);
      xml.append(
          "<contextParameter name='%s' type='id_%s' value='%s'/>"
              .formatted(parts[0], parts[1], escape(parts[2])));
    }
    return beside("</context>\n");
  }

  /** The component is the name without its number. */
  ItemFile node(String name, String... settings) {
    beside(
        "<node componentName='%s' posX='%d' posY='96'>"
            .formatted(name.replaceFirst("_\\d+$", ""), 128 * ++nodes));
    inNode = true;
    return set("UNIQUE_NAME=" + name).set(settings);
  }

  /** A tFixedFlowInput whose rows are lines with semicolons. */
  ItemFile rows(String name, String columns, String rows) {
    return node(
            name,
            "USE_INLINECONTENT=true",
            "ROWSEPARATOR='\\n'",
            "FIELDSEPARATOR=';'",
            "INLINECONTENT=" + rows)
        .schema(columns);
  }

  /** A tLogRow that prints what a link, as "SOURCE CONNECTOR LABEL", brings. */
  ItemFile print(String link) {
    String name = "tLogRow_" + (100 + nodes);
    return node(name, "FIELDSEPARATOR='|'").link(link + " " + name);
  }

  /** The tables of a tMap. */
  ItemFile data(String... tables) {
    return inside("<nodeData>" + String.join("", tables) + "</nodeData>");
  }

  ItemFile set(String... settings) {
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      xml.append(
          "<elementParameter field='%s' name='%s' value='%s'/>\n"
              .formatted(
                  parts[1].matches("true|false") ? "CHECK" : "TEXT", parts[0], escape(parts[1])));
    }
    return this;
  }

  /** The heading and each row have their cells between bars. */
  ItemFile table(String name, String heading, String... rows) {
    xml.append("<elementParameter field='TABLE' name='").append(name).append("'>");
    String[] columns = heading.split("\\|", -1);
    for (String row : rows) {
      String[] cells = row.split("\\|", -1);
      for (int index = 0; index < columns.length; index++) {
        xml.append(
            "<elementValue elementRef='%s' value='%s'/>"
                .formatted(columns[index], escape(cells[index])));
      }
    }
    return inside("</elementParameter>\n");
  }

  ItemFile schema(String columns) {
    return schema("FLOW", "own", columns);
  }

  /** Each column is NAME:TYPE, with ! for a primitive and * for a key. */
  ItemFile schema(String connector, String name, String columns) {
    xml.append("<metadata connector='%s' name='%s'>".formatted(connector, name));
    for (String column : columns.split(" ", -1)) {
      String[] parts = column.replaceAll("[!*]", "").split(":", -1);
      xml.append(
          "<column name='%s' type='id_%s' nullable='%b' key='%b' pattern='&quot;dd/MM/yyyy&quot;'/>"
              .formatted(parts[0], parts[1], !column.contains("!"), column.contains("*")));
    }
    return inside("</metadata>\n");
  }

  /** A table of a tMap. Each entry is NAME:TYPE=EXPRESSION. */
  static String mapTable(String kind, String attributes, String... entries) {
    StringBuilder table = new StringBuilder("<" + kind + " " + attributes + ">");
    for (String entry : entries) {
      String[] parts = entry.split("[:=]", 3);
      table.append(
          "<mapperTableEntries name='%s' type='id_%s' nullable='%b' expression='%s'/>"
              .formatted(
                  parts[0], parts[1].replace("!", ""), !parts[1].contains("!"), escape(parts[2])));
    }
    return table + "</" + kind + ">\n";
  }

  /** A link as "SOURCE CONNECTOR LABEL TARGET". The connector LOOKUP is a FLOW in that style. */
  ItemFile link(String link, String... settings) {
    String[] parts = link.split(" ", -1);
    boolean lookup = parts[1].equals("LOOKUP");
    beside(
        "<connection source='%s' connectorName='%s' label='%s' metaname='%3$s' target='%s' lineStyle='%d'>"
            .formatted(parts[0], lookup ? "FLOW" : parts[1], parts[2], parts[3], lookup ? 8 : 0));
    return set(settings).inside("</connection>\n");
  }

  String text() {
    return wrapped("talendfile:ProcessType");
  }

  String joblet() {
    return "<xmi:XMI>" + wrapped("model:JobletProcess") + "</xmi:XMI>";
  }

  private String wrapped(String root) {
    beside("");
    return "<"
        + root
        + " xmlns='http://www.talend.org/mapper' defaultContext='Default'>\n"
        + xml
        + "</"
        + root
        + ">\n";
  }
}
