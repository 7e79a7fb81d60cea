package io.millrace.components.spark;

import io.millrace.api.JobException;
import java.util.Map;

/** Adds rows. Spark moves their files in one by one, so those of an unfinished run are removed. */
record Append(Copy copy) implements Commit {
  @Override
  public Map<String, String> prepare() {
    return Map.of();
  }

  @Override
  public void run(Map<String, String> facts) {
    copy.add();
  }

  @Override
  public boolean settle(Map<String, String> facts) {
    Slice target = copy.target();
    if (!Catalog.exists(target.session(), target.table())) {
      return false;
    }
    if (copy.hasArrived()) {
      copy.removeStaging();
      return true;
    }
    copy.removeFiles();
    if (copy.arrived() > 0) {
      throw new JobException(
          "it holds a part of that commit's rows; delete its files whose names start with "
              + copy.names().filePrefix());
    }
    return false;
  }
}
