package io.millrace.components.hbase.write;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.tool.BulkLoadHFilesTool;
import org.apache.hadoop.hbase.tool.LoadIncrementalHFiles;
import org.apache.hadoop.hbase.util.Pair;
import org.apache.hbase.thirdparty.com.google.common.collect.Multimap;
import org.jspecify.annotations.Nullable;

/** HBase's bulk loader, which by itself passes over a file that is missing, without an error. */
@SuppressWarnings("deprecation") // HBase 2 has no other place where that shows.
final class StrictLoader extends BulkLoadHFilesTool {
  StrictLoader(Configuration configuration) {
    super(configuration);
  }

  @Override
  protected @Nullable Pair<List<LoadIncrementalHFiles.LoadQueueItem>, String> groupOrSplit(
      Multimap<ByteBuffer, LoadIncrementalHFiles.LoadQueueItem> byRegion,
      LoadIncrementalHFiles.LoadQueueItem file,
      Table table,
      Pair<byte[][], byte[][]> regions)
      throws IOException {
    var halves = super.groupOrSplit(byRegion, file, table, regions);
    if (halves != null && halves.getFirst() == null) {
      throw HFiles.gone(file.getFilePath());
    }
    return halves;
  }
}
