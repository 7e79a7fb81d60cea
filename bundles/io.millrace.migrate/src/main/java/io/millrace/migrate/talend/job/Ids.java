package io.millrace.migrate.talend.job;

import io.millrace.migrate.talend.item.Design;
import io.millrace.migrate.talend.item.Expansion;
import io.millrace.migrate.talend.item.Node;
import java.util.List;
import javax.lang.model.SourceVersion;

/** Names components after what they work on. */
final class Ids {
  /** An ID is a variable where it is a lookup. */
  private static final List<String> RESERVED =
      List.of(
          "row",
          "out",
          "vars",
          "context",
          "globals",
          "globalMap",
          "java",
          "javax",
          "org",
          "com",
          "routines",
          "pid",
          "jobName",
          "projectName",
          "main",
          "project",
          "env",
          "file");

  private Ids() {}

  static Names fresh() {
    Names names = new Names();
    RESERVED.forEach(names::reserve);
    return names;
  }

  /** The label that its author gave a node, or the empty string. */
  static String label(Node node) {
    String label =
        node.parameters()
            .get("LABEL")
            .replaceAll("<[^>]*>|__[A-Z_:]+__", " ")
            .replaceAll("\\s+", " ")
            .strip();
    return label.equals(node.type()) || node.name().endsWith(label) ? "" : label;
  }

  static String wanted(Design design, Node node) {
    Node beside = design.find(node.parameters().get(Node.BESIDE));
    return beside == null || beside.name().length() >= node.name().length()
        ? wanted(node)
        : Names.identifier(
            wanted(design, beside) + " " + node.name().substring(beside.name().length()));
  }

  private static String wanted(Node node) {
    String kind =
        Names.identifier(
            node.type()
                .replaceFirst("^t(?=[A-Z])", "")
                .replaceFirst("^.+(?=(Connection|Commit|Rollback|Close)$)", "")
                .replaceFirst("^[A-Z]+(?=[A-Z][a-z])", "$0 "));
    String subject = Names.identifier(subject(node));
    String verb =
        node.type().contains("Output")
            ? "write"
            : node.type().contains("Input") ? "" : node.type().equals("tRunJob") ? "run" : kind;
    String name = Names.identifier(label(node));
    if (name.isEmpty() || node.type().contains("Output")) {
      String about = name.isEmpty() ? subject : name;
      name = about.isEmpty() ? kind : Names.identifier(verb + " " + about);
    }
    if (node.name().startsWith(Expansion.JOB_BEGINS) && !node.type().equals(Expansion.JOB_BEGINS)) {
      name += "AtStart";
    }
    return name.isEmpty()
        ? "step"
        : RESERVED.contains(name) || SourceVersion.isKeyword(name) ? name + "Step" : name;
  }

  private static String subject(Node node) {
    if (node.type().equals("tRunJob")) {
      return node.parameters().get("PROCESS");
    }
    if (!node.type().matches(".*(Input|Output).*")) {
      return "";
    }
    List<String> operands = Java.operands(node.parameters().get("FILENAME", "TABLE"));
    String last = Java.literal(operands.get(operands.size() - 1));
    return last == null
        ? ""
        : last.replaceFirst("(?s).*[/\\\\]", "").replaceFirst("\\.\\w{1,4}$", "");
  }
}
