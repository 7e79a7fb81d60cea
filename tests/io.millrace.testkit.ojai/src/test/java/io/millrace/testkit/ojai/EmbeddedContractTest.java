package io.millrace.testkit.ojai;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedContractTest extends DriverContract {
  @TempDir static Path folder;

  @Override
  protected String url() {
    return "ojai:embedded:" + folder;
  }
}
