package io.millrace.tests.talend;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Writes Talend's items, imports them and runs what comes of them. */
abstract class ImportFixture {
  static final String PEOPLE = "name:String age:Integer";

  Workspace here;

  @BeforeEach
  void open(@TempDir Path folder) {
    here = new Workspace(folder);
  }

  /** A path that starts with ~ is in the workspace. */
  void job(String name, ItemFile item) {
    here.write(
        "talend/process/" + name + "_0.1.item",
        item.text().replace("~/", here.path("").toString().replace('\\', '/') + "/"));
  }

  Result imported() {
    return here.millrace("import", "talend", "talend", "-o", "new").succeeds();
  }

  Result run(String job, String... options) {
    return here.runFile("new/jobs/" + job + ".job.yaml", options);
  }

  static ItemFile people(ItemFile item, String rows) {
    return item.rows("tFixedFlowInput_1", PEOPLE, rows);
  }

  String everything() throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(here.path("new"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }

  /** Imports one job, runs it, and returns what it printed. */
  String output(ItemFile item, String... options) {
    job("only", item);
    imported().says("1 converted");
    return run("only", options).succeeds().out();
  }
}
