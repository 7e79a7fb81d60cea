package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hbase.HBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One job on both back ends. */
class OjaiJobTest {
  private static final HBase HBASE = HBase.shared();
  private static final String JOB =
      """
      context: {url: "ojai:embedded:store", action: insert}
      components:
        rows: {type: FileInputDelimited, path: in.csv, schema: {_id: string key, city: string, age: int}}
        out:
          type: OjaiOutput
          from: rows
          url: ${url}
          table: /apps/people
          actionOnTable: createIfNotExists
          actionOnData: ${action}
          mapping: {city: home}
        refused: {type: LogRow, from: out.reject, format: csv}
        back: {type: OjaiInput, after: out, url: "${url}", table: /apps/people, query: "{age: {$ge: 18}}"}
        show: {type: LogRow, from: back, format: json}
      """;

  @TempDir Path folder;

  private List<String> history(String url) {
    Workspace workspace =
        new Workspace(folder).env("HBASE_CONF_DIR", HBASE.configDirectory().toString());
    List<String> outputs = new ArrayList<>();
    for (String step :
        List.of(
            "insert b,Oslo,30 a,Bern,40 b,Lima,50 c,Rome,9",
            "insert a,Riga,41 d,Kyiv,60",
            "replaceExisting a,,42 z,Baku,70 a,,43",
            "update b,,31 y,,20",
            "insertOrReplace e,Doha,19 e,Suva,20",
            "delete d,, x,,",
            "replace q,Apia,33")) {
      String[] parts = step.split(" ", 2);
      workspace.write("in.csv", "_id,city,age\n" + parts[1].replace(' ', '\n'));
      Result result = workspace.run(JOB, "--set", "url=" + url, "--set", "action=" + parts[0]);
      outputs.add(result.succeeds().rows("out") + "\n" + result.out());
    }
    return outputs;
  }

  @Test
  void everyActionGivesWhatItGivesOnTheEmbeddedStore() throws IOException {
    List<String> onHBase = history("ojai:hbase:");
    assertThat(onHBase).isEqualTo(history("ojai:embedded:store"));
    assertThat(onHBase.get(0)).contains("b,Lima,50,DUPLICATE_ID", "\"home\":{\"city\":\"Oslo\"}");
    assertThat(HBASE.rows("_.apps.people")).singleElement().asString().contains("Apia");
  }
}
