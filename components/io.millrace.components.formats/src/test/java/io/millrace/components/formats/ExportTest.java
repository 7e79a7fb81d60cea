package io.millrace.components.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportTest extends FormatTest {
  @ParameterizedTest
  @CsvSource({"Parquet, parquet", "Avro, avro", "Excel, xlsx", "Excel, xls", "Xml, xml"})
  void aJarHasTheLibrariesOfItsFormat(String type, String ending) throws Exception {
    workspace.write(
        "copy.job.yaml",
        job(
            fixed("id: int, day: date", "[1, 2026-01-31]"),
            "out: {type: FileOutput" + type + ", from: in, path: out." + ending + "}",
            "back: {type: FileInput" + type + ", after: out, path: out." + ending + "}",
            "log: {type: LogRow, format: json, from: back}"));
    workspace.millrace("build", "copy.job.yaml", "-o", ".").succeeds();

    Result result = workspace.call(Workspace.java(), "-XX:TieredStopAtLevel=1", "-jar", "copy.jar");

    assertThat(rows(result.succeeds())).containsExactly("1|2026-01-31");
    assertThat(result.err()).doesNotContain("SLF4J", "Log4j");
  }
}
