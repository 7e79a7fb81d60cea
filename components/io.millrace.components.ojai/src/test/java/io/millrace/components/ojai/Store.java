package io.millrace.components.ojai;

import io.millrace.support.text.Json;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.util.List;
import java.util.stream.Collectors;

/** A table of people in a test's workspace, written and read by jobs. */
record Store(Workspace workspace, String location) {
  static final String SCHEMA = "schema: {_id: string, name: string, age: int}";
  static final String MAPPING = "mapping: {name: person}";

  Store(Workspace workspace) {
    this(workspace, "table: people");
  }

  static String writing(String source, String sink) {
    return """
        components:
          in: {type: FixedFlowInput, %s}
          out: {type: OjaiOutput, from: in, %s}
        """
        .formatted(source, sink);
  }

  String job(String rows, String settings) {
    return writing(SCHEMA + ", rows: " + rows, location + ", " + MAPPING + ", " + settings);
  }

  Result write(String rows, String settings) {
    return workspace.run(job(rows, settings));
  }

  /** Leaves Ada and Bruno, with the IDs 1 and 2. */
  Store filled() {
    write("[[1, Ada, 36], [2, Bruno, 29]]", "actionOnTable: dropIfExistsAndCreate").succeeds();
    return this;
  }

  Result read(String settings) {
    return workspace.run(
        """
        components:
          in: {type: OjaiInput, %s, %s}
          log: {type: LogRow, from: in, format: json}
        """
            .formatted(location, settings));
  }

  /** Each document as JSON, with single quotes. */
  List<String> documents() {
    return read("schema: {doc: document}").succeeds().printedRows().stream()
        .map(row -> Json.format(row.get("doc")).replace('"', '\''))
        .toList();
  }

  /** The rows as {@code 1 Ada 36; 2 null 29}. */
  String people() {
    return read(SCHEMA + ", " + MAPPING).succeeds().printedRows().stream()
        .map(row -> row.get("_id") + " " + row.get("name") + " " + row.get("age"))
        .collect(Collectors.joining("; "));
  }
}
