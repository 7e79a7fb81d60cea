package io.millrace.components.hbase.write;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts rows as they come. */
final class DirectLoad implements Load {
  private final PutLanes lanes;
  private final Screen screen;

  DirectLoad(PutLanes lanes, Screen screen) {
    this.lanes = lanes;
    this.screen = screen;
  }

  @Override
  public void add(Batch batch, List<EncodedRow> rows, Rejects rejects)
      throws IOException, InterruptedException {
    if (screen.looksUp()) {
      lanes.flush();
    }
    for (EncodedRow row : screen.pass(batch, rows, false, rejects)) {
      lanes.add(row);
    }
  }

  @Override
  public void end(Rejects rejects) throws IOException, InterruptedException {
    lanes.flush();
  }

  @Override
  public @Nullable String progress() {
    return lanes.progress();
  }

  @Override
  public void close() {
    lanes.close();
  }
}
