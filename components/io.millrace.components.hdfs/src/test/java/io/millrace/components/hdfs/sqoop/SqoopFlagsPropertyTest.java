package io.millrace.components.hdfs.sqoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** The flags name no server, and the job is only saved. */
class SqoopFlagsPropertyTest {
  private static final List<String> IMPORT =
      words(
          "--columns= --map-column-java= -m= --fields-terminated-by= --lines-terminated-by="
              + " --enclosed-by= --optionally-enclosed-by= --escaped-by= --mysql-delimiters"
              + " --null-string= --null-non-string= --split-by= --delete-target-dir --append"
              + " --as-textfile --as-avrodatafile --as-parquetfile -z --compression-codec="
              + " --hive-drop-import-delims --hive-delims-replacement= --incremental="
              + " --check-column= --last-value= --merge-key=");
  private static final List<String> EXPORT =
      words(
          "--columns= --map-column-java= -m= --input-fields-terminated-by= --input-enclosed-by="
              + " --input-lines-terminated-by= --input-escaped-by= --input-null-string="
              + " --input-null-non-string= --update-key= --update-mode= --staging-table="
              + " --clear-staging-table");
  private static final List<String> VALUES =
      words(
          "id id name day id,name id,id , ; ' \" \\ \\t \\n \\001 \\0x1f \\0xd800 \\N \\\\N 0 3 -1"
              + " 99999999999 id=String day=Long = append lastmodified allowinsert gzip snappy"
              + " 2026-03-01 ${x} @{ é 😀 # * ");

  private Workspace workspace;
  private String url;

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }

  @BeforeProperty
  void makeTable() throws IOException {
    workspace = new Workspace(Files.createTempDirectory("millrace-flags"));
    url = "jdbc:h2:mem:flags;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    new TestDatabase(url, "", "")
        .execute("CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9), \"day\" TIMESTAMP)");
    workspace.write("in/part-m-00000", "1,a,2026-03-01 00:00:00.0\n");
  }

  @AfterProperty
  void dropTable() {
    new TestDatabase(url, "", "").execute("SHUTDOWN");
    org.assertj.core.util.Files.delete(workspace.path("").toFile());
  }

  @Property(seed = "1", tries = 120, shrinking = ShrinkingMode.OFF)
  void anyFlagsGiveAValidJobOrAMessage(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    boolean export = random.nextInt(3) == 0;
    List<String> call =
        new ArrayList<>(
            words(export ? "sqoop export --export-dir in" : "sqoop import --target-dir out"));
    call.addAll(words("--table t --emit saved.job.yaml --connect " + url));
    List<String> flags = export ? EXPORT : IMPORT;
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      String flag = flags.get(random.nextInt(flags.size()));
      call.add(flag.replace("=", ""));
      if (flag.endsWith("=")) {
        call.add(VALUES.get(random.nextInt(VALUES.size())));
      }
    }
    Files.deleteIfExists(workspace.path("saved.job.yaml"));

    Result result = workspace.millrace(call.toArray(new String[0]));

    assertThat(result.err()).as("%s", call).doesNotContain("Exception", "--debug");
    if (result.exit() == 0) {
      Result check = workspace.millrace("check", "saved.job.yaml");
      assertThat(check.exit()).as("%s%n%s", call, check.err()).isZero();
    } else {
      assertThat(result.err()).as("%s", call).isNotBlank();
    }
  }
}
