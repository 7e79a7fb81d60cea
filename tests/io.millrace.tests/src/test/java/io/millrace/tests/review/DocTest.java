package io.millrace.tests.review;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;

class DocTest {
  @Test
  void pagesKeepTextAsTextAndSecretsOut(@TempDir Path folder) throws Exception {
    Workspace workspace = new Workspace(folder);
    workspace.write("sales.job.yaml", LineageTest.JOB);
    workspace.write("index.job.yaml", "components: {call: {type: RunJob, job: sales}}\n");
    workspace.write("wrong.job.yaml", "components: {a: {type: Nope}}\n");
    workspace.millrace("doc", "-o", "site").exits(2).says("described 2 jobs", "wrong.job.yaml:1:");

    assertThat(workspace.read("site/index.html"))
        .contains("href='sales.html'", "href='index-2.html'");
    assertThat(workspace.read("site/index-2.html")).contains("href='sales.html'");
    assertThat(workspace.read("site/sales.html"))
        .contains("&#60;script&#62;", "aggregated from orders.Qty", "<svg")
        .doesNotContain("<script", "<b>", "<rest>", "s3cr3t");
    NodeList icons =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(workspace.path("site/sales.svg").toFile())
            .getElementsByTagName("image");
    assertThat(
            IntStream.range(0, icons.getLength())
                .mapToObj(index -> icons.item(index).getAttributes())
                .map(icon -> icon.getNamedItem("x") + " " + icon.getNamedItem("y")))
        .hasSize(9)
        .doesNotHaveDuplicates();
  }
}
