package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.spark.SparkFailures;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SparkFailuresTest {
  @Test
  void aContainerThatDoesNotStartIsExplainedByItsLastCause() {
    String diagnostics =
        """
        Application application_1_0001 failed 2 times
        Failing this attempt.Diagnostics: doDownloadCall(ContainerLocalizer.java:257)
        Caused by: Download and unpack failed
        \tat org.apache.hadoop.yarn.util.FSDownload.call(FSDownload.java:1)
        Caused by: Could not obtain block
        \t... 18 more
        """;

    assertThat(SparkFailures.of("Spark did not start", new IOException(diagnostics)))
        .hasMessage(
            "Spark did not start: Application application_1_0001 failed 2 times: Could not obtain block");
  }
}
