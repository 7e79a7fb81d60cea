package io.millrace.components.hbase.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.HadoopSession;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.StagingFolder;
import io.millrace.support.hbase.HBaseTable;
import io.millrace.support.text.Uris;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hbase.CompoundConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFileContext;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.regionserver.StoreUtils;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** The files of a bulk load: one for each family and region, in a folder of their own. */
final class HFiles implements AutoCloseable {
  private static final String DEFAULT_FOLDER = ".millrace-hbase";

  private final HBaseTable table;
  private final HadoopSession hadoop;
  private final Configuration configuration;
  private final Consumer<String> notes;
  private final StagingFolder staging;
  private final Location folder;
  private final Map<byte[], List<Path>> finished = new TreeMap<>(Arrays::compareUnsigned);
  private final Map<byte[], StoreFileWriter> open = new TreeMap<>(Arrays::compareUnsigned);

  /** Makes the folder at once, so that a load which cannot have one fails before any reading. */
  HFiles(HBaseTable table, @Nullable String stagingDirectory, Consumer<String> notes) {
    this.table = table;
    this.notes = notes;
    hadoop = table.session().hadoop();
    configuration = new Configuration(table.session().configuration());
    Location parent = stagingDirectory == null ? defaultParent() : hadoop.locate(stagingDirectory);
    if (parent.isLocal() && configuration.getBoolean(HConstants.CLUSTER_DISTRIBUTED, false)) {
      throw new JobException(
          "HBase's servers cannot read "
              + parent
              + " on this machine; set stagingDirectory to a folder of the cluster's HDFS");
    }

    try {
      parent.createFolder();
      staging = StagingFolder.create(parent, notes);
      folder = staging.location().child("load");
      hadoop.call(() -> folder.files().mkdirs(folder.path(), new FsPermission("700")));
    } catch (IOException e) {
      throw HadoopFailures.of("make the stagingDirectory", parent, e);
    }
  }

  /** On HBase's own file system a load moves the files, where it would otherwise copy them. */
  private Location defaultParent() {
    String root = hadoop.configuration().get(HConstants.HBASE_DIR, "");
    Location place = hadoop.locate(Uris.hasScheme(root) ? root : "/");
    return place.at(place.files().getHomeDirectory()).child(DEFAULT_FOLDER);
  }

  void write(SortedRows rows, RowCells cells, TableSetup setup, List<byte[]> splitKeys)
      throws IOException, InterruptedException {
    try {
      if (!setup.startsEmpty()) {
        new LaterCells(table, cells).requireNoneIn(rows, this::clusterTime);
      }
    } catch (IOException e) {
      LaterCells.excuseDenial(e, table, notes);
    }
    long stamp = clusterTime();
    Deque<byte[]> regionEnds = new ArrayDeque<>(splitKeys);
    RowCells.Taker appender = (family, cell) -> writerOf(family, setup).append(cell);
    hadoop.call(
        () -> {
          rows.forEach(
              row -> {
                while (!regionEnds.isEmpty()
                    && Arrays.compareUnsigned(row.key(), regionEnds.getFirst()) >= 0) {
                  regionEnds.removeFirst();
                  finishFiles(stamp);
                }
                cells.cellsOf(row, stamp, !setup.startsEmpty(), appender);
              });
          finishFiles(stamp);
          return finished;
        });
  }

  /** Stamped by a clock that is behind the cluster's, new cells would lose to old ones. */
  private long clusterTime() throws IOException {
    Location probe = folder.child("_clock");
    probe.delete();
    probe.create(false).close();
    return requireNonNull(probe.status()).getModificationTime();
  }

  private StoreFileWriter writerOf(byte[] name, TableSetup setup) throws IOException {
    StoreFileWriter writer = open.get(name);
    if (writer == null) {
      ColumnFamilyDescriptor family = setup.family(new String(name, UTF_8));
      HFileContext format =
          new HFileContextBuilder()
              .withCompression(family.getCompressionType())
              .withDataBlockEncoding(family.getDataBlockEncoding())
              .withBlockSize(family.getBlocksize())
              .withChecksumType(StoreUtils.getChecksumType(configuration))
              .withBytesPerCheckSum(StoreUtils.getBytesPerChecksum(configuration))
              .withColumnFamily(name)
              .withTableName(table.name().getName())
              .withCreateTime(System.currentTimeMillis())
              .build();
      // The family's own properties hold, for one, the length of a Bloom filter's prefix.
      Configuration own =
          new CompoundConfiguration()
              .add(configuration)
              .addStringMap(family.getConfiguration())
              .addBytesMap(family.getValues());
      writer =
          new StoreFileWriter.Builder(own, CacheConfig.DISABLED, folder.files())
              .withOutputDir(folder.child(family.getNameAsString()).path())
              .withBloomType(family.getBloomFilterType())
              .withFileContext(format)
              .build();
      open.put(name, writer);
    }
    return writer;
  }

  private void finishFiles(long stamp) throws IOException {
    for (Map.Entry<byte[], StoreFileWriter> file : open.entrySet()) {
      StoreFileWriter writer = file.getValue();
      writer.appendFileInfo(HStoreFile.BULKLOAD_TIME_KEY, Bytes.toBytes(stamp));
      writer.appendTrackedTimestampsToMetadata();
      writer.close();
      finished.computeIfAbsent(file.getKey(), unused -> new ArrayList<>()).add(writer.getPath());
    }
    open.clear();
  }

  /** To be called before the table is emptied for them. */
  void requireAll() throws IOException {
    for (List<Path> files : finished.values()) {
      for (Path file : files) {
        if (folder.at(file).status() == null) {
          throw gone(file);
        }
      }
    }
  }

  static IOException gone(Path file) {
    return new IOException(file + " has gone from the stagingDirectory; let nothing clear that");
  }

  /** Each region takes its files in one step. */
  void load() throws IOException {
    if (!finished.isEmpty()) {
      hadoop.call(() -> new StrictLoader(configuration).bulkLoad(table.name(), finished));
    }
  }

  @Override
  public void close() throws IOException {
    try {
      for (StoreFileWriter unfinished : open.values()) {
        unfinished.close();
      }
    } finally {
      staging.delete();
    }
  }
}
