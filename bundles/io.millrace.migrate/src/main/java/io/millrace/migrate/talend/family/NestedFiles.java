package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The readers of XML and JSON, in files and in columns. */
final class NestedFiles {
  /** In megabytes, for a record that is a whole document. */
  static final int LARGEST_RECORD = 512;

  private NestedFiles() {}

  static void register(Families families) {
    families.add(
        "tFileInputXML",
        step -> {
          step.parameters().pass("IGNORE_NS", "IGNORE_DTD");
          Entries keys =
              step.source("FileInputXml")
                  .set("path", step.values().path("FILENAME"))
                  .set("loop", xmlLoop(step))
                  .set("limit", step.values().count("LIMIT"));
          Text.numbers(step, keys);
          keys.set("maxRecordMegabytes", xmlLoop(step).equals("/*") ? LARGEST_RECORD : null);
          read(step, keys, xmlPaths(step));
        });
    families.add(
        "tFileInputJSON",
        step -> {
          if (step.is("USEURL")) {
            Services.download(step, "URLPATH");
            Entries keys =
                step.transform("ExtractJsonFields")
                    .set("manyMatches", "first")
                    .set("keepEmpty", false);
            Extractors.extractPaths(
                step, keys, "body", json(step, keys, "MAPPING_JSONPATH", "MAPPINGXPATH"));
            return;
          }
          Entries keys =
              step.source("FileInputJson")
                  .set("path", step.values().path("FILENAME"))
                  .set("encoding", Text.encoding(step, true));
          read(step, keys, json(step, keys, "MAPPING_JSONPATH", "MAPPINGXPATH"));
        });
    families.add(
        "tExtractXMLField",
        step -> {
          step.parameters().pass("IGNORE_NS");
          Entries keys =
              step.transform("ExtractXmlFields")
                  .set("loop", xmlLoop(step))
                  .set("keepEmpty", false)
                  .set("manyMatches", "first");
          Extractors.extractPaths(step, keys, step.parameters().get("XMLFIELD"), xmlPaths(step));
        });
    families.add(
        "tExtractJSONFields",
        step -> {
          Entries keys = step.transform("ExtractJsonFields").set("manyMatches", "first");
          Extractors.extractPaths(
              step,
              keys,
              step.parameters().get("JSONFIELD"),
              json(step, keys, "MAPPING_4_JSONPATH", "MAPPING"));
        });
  }

  private static String xmlLoop(Step step) {
    String loop = step.values().needed("LOOP_QUERY").replaceFirst("(?<=.)/\\.?$", "");
    return loop.equals("/") ? "/*" : loop;
  }

  /** No loop can be the document itself, so the paths from there start at the top instead. */
  private static Map<String, String> xmlPaths(Step step) {
    boolean top = "/".equals(step.values().text("LOOP_QUERY"));
    Map<String, String> paths =
        Text.paths(step, "MAPPING", path -> top && !path.matches("\\.|/.*") ? "/" + path : path);
    step.parameters()
        .ticked("MAPPING", "NODECHECK")
        .forEach(
            column -> paths.computeIfPresent(column, (name, path) -> "outer-xml(" + path + ")"));
    return paths;
  }

  /** Sets the loop, and returns the columns' paths from there. */
  private static Map<String, String> json(
      Step step, Entries keys, String byJsonPath, String byXpath) {
    step.parameters().pass("SPLIT_LIST");
    boolean fromLoop = step.parameters().is("USE_LOOP_AS_ROOT", true);
    String way = step.parameters().get("READ_BY");
    if (way.equals("JSONPATH")) {
      keys.set("loop", step.values().text("JSON_LOOP_QUERY")).set("manyMatches", "list");
      String start = fromLoop ? "^[$@]\\.(?!\\.)" : "^@\\.(?!\\.)";
      Map<String, String> paths =
          Text.paths(step, byJsonPath, path -> path.replaceFirst(start, ""));
      // Talend gives text as an array however few its items are, as the array's own path does.
      step.node().columns().stream()
          .filter(Field::isText)
          .forEach(
              field ->
                  paths.computeIfPresent(
                      field.name(),
                      (name, path) -> path.replaceFirst("^(\\w+(?:\\.\\w+)*)\\[\\*]$", "$1")));
      return paths;
    }
    if (way.equals("XPATH") || (way.isEmpty() && step.hasInput())) {
      // An XPath does not say which of its steps are arrays; the last usually is.
      String loop = step.values().needed("LOOP_QUERY");
      keys.set("loop", loop.equals("/") ? null : "$" + loop.replace('/', '.') + "[*]");
      step.remark("its XPaths became JSONPaths; add [*] behind any further step that is an array");
      return Text.paths(step, byXpath, path -> path.replaceAll("(?<!\\.\\.)/", "."));
    }
    // Without a loop, Talend pairs the n-th matches of all paths.
    Map<String, String> paths = Text.paths(step, "MAPPING", path -> path);
    Set<String> loops =
        paths.values().stream()
            .map(
                path ->
                    path.substring(
                        0,
                        path.lastIndexOf("[*]") < 0 ? 0 : path.lastIndexOf("[*]") + "[*]".length()))
            .collect(Collectors.toSet());
    String loop = loops.size() == 1 ? loops.iterator().next() : "";
    if (loops.size() != 1) {
      step.todo("its columns' paths share no loop; give it one, and paths from there");
    }
    keys.set("loop", loop.isEmpty() ? null : loop);
    paths.replaceAll(
        (column, path) ->
            loop.isEmpty()
                ? path
                : path.equals(loop) ? "@" : path.substring(loop.length()).replaceFirst("^\\.", ""));
    return paths;
  }

  private static void read(Step step, Entries keys, Map<String, String> paths) {
    List<Field> fields =
        step.node().columns().stream().filter(field -> paths.containsKey(field.name())).toList();
    keys.toMap().putIfAbsent("manyMatches", "first");
    keys.when(step.is("DIE_ON_ERROR"), "dieOnError")
        .set("schema", Schemas.stored(step, Schemas.parsed(step, fields, paths)));
    Shapes.give(step, new Flow(step.id(), fields), Map.of());
  }
}
