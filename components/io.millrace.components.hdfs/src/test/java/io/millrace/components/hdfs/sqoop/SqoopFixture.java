package io.millrace.components.hdfs.sqoop;

import io.millrace.components.hdfs.OnHdfs;
import io.millrace.testkit.Result;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs Sqoop commands against a real database and HDFS. */
abstract class SqoopFixture extends OnHdfs {
  TestDatabase database;

  /** Runs a tool with the database's flags, the words of a text, and further arguments. */
  Result sqoop(String toolAndFlags, String... more) {
    List<String> words =
        new ArrayList<>(List.of(("sqoop " + toolAndFlags.replace("$F", folder)).split(" ")));
    words.addAll(List.of("--connect", database.url(), "--username", database.user()));
    words.addAll(List.of(more));
    return workspace.millrace(words.toArray(new String[0]));
  }

  /** The sorted lines of the part files in a directory below the test's folder. */
  List<String> lines(String directory) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String name : HDFS.names(folder + "/" + directory)) {
      lines.addAll(HDFS.read(folder + "/" + directory + "/" + name).lines().toList());
    }
    return lines.stream().sorted().toList();
  }
}
