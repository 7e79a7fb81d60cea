package io.millrace.components.hdfs.sqoop;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.components.hdfs.Places;
import io.millrace.support.delimited.read.DelimitedReader;
import io.millrace.support.delimited.read.FixedFormat;
import io.millrace.support.delimited.read.ReadOptions;
import io.millrace.support.delimited.read.TextInput;
import io.millrace.support.delimited.value.SqoopParser;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Listing;
import io.millrace.support.hadoop.files.StoredFile;
import io.millrace.support.storage.HadoopStorage;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.RowFormat;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An open SqoopInput. */
final class PartReader implements Source.Rows {
  private final SqoopInput.Settings settings;
  private final RunContext context;
  private volatile @Nullable Splits splits;

  PartReader(SqoopInput.Settings settings, RunContext context) {
    this.settings = settings;
    this.context = context;
  }

  @Override
  public Schema schema() {
    return settings.schema();
  }

  /** Lists only now, when a sink on the same directory has finished any interrupted commit. */
  @Override
  public @Nullable Split next() throws Exception {
    Splits started = splits;
    if (started == null) {
      started = start();
      splits = started;
    }
    return started.next();
  }

  private Splits start() throws Exception {
    Location pattern = Places.onCluster(settings.path(), settings.cluster(), context);
    // A directory with no rows is what an import of an empty table leaves.
    Places.requireAny(Listing.matches(pattern, Listing.Scope.DATA), pattern, context.allowEmpty());
    List<InputFile> files = new ArrayList<>();
    for (StoredFile file : Listing.files(pattern, Listing.Scope.DATA)) {
      if (file.size() > 0) {
        files.add(HadoopStorage.input(file));
        context.count(SqoopOutput.BYTES, file.size());
      }
    }
    if (files.isEmpty()) {
      return Splits.NONE;
    }
    Layout layout = Layout.of(files.get(0));
    if (settings.format() != null && settings.format() != layout) {
      throw new JobException(
          "%s holds %s, not %s"
              .formatted(files.get(0).name(), Names.of(layout), Names.of(settings.format())));
    }
    ZoneId zone = context.now().getZone();
    return layout == Layout.TEXT
        ? text(files, schema(), settings, zone, context::note)
        : new TypedReader(RowFormat.named(Names.of(layout)), files, schema(), zone, context::note);
  }

  static Splits text(
      List<? extends TextInput> files,
      Schema schema,
      Delimiters settings,
      ZoneId zone,
      Consumer<String> notes) {
    ReadOptions usual = ReadOptions.of(settings.dialect(), ReadOptions.Header.NONE);
    return new DelimitedReader(files, schema, usual.with(ReadOptions.EmptyAs.STRINGS), notes)
        .with(column -> new FixedFormat(SqoopParser.of(column, zone), settings.nullText(column)));
  }

  @Override
  public double progress() {
    Splits started = splits;
    return started == null ? 0 : started.progress();
  }

  @Override
  public void close() throws IOException {
    Splits started = splits;
    if (started != null) {
      started.close();
    }
  }
}
