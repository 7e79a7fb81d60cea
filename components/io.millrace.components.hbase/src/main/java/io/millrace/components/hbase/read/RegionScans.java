package io.millrace.components.hbase.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.components.hbase.HBaseInput;
import io.millrace.components.hbase.layout.Layout;
import io.millrace.components.hbase.table.Tables;
import io.millrace.support.hbase.HBaseFailures;
import io.millrace.support.hbase.HBaseSession;
import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.filter.BinaryComparator;
import org.apache.hadoop.hbase.filter.FamilyFilter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows, one split for each region. A split is a range of keys, so it stays right when
 * HBase splits or merges regions meanwhile.
 */
public final class RegionScans implements Source.Rows {
  private final HBaseTable table;
  private final Schema schema;
  private final Layout layout;
  private final Scan template = new Scan().setCacheBlocks(false);
  private final List<KeyRange> ranges;
  private final AtomicInteger handedOut = new AtomicInteger();

  private RegionScans(HBaseTable table, HBaseInput.Settings settings, ZoneId zone)
      throws IOException {
    this.table = table;
    schema = settings.schema();
    layout = Layout.forReading(schema, settings, zone);
    if (!table.exists()) {
      throw Tables.missing(table, "");
    }
    Tables.requireEnabled(table);
    narrow(table.descriptor());
    ranges =
        KeyRange.of(settings.startRow(), settings.stopRow(), settings.rowPrefix())
            .cutAt(table.splitKeys());
  }

  public static Source.Rows open(HBaseInput.Settings settings, RunContext context)
      throws Exception {
    HBaseTable table = HBaseSession.of(settings.endpoint(), context).table(settings.table());
    Tables.beingRead(context).add(table.identity());
    try {
      return new RegionScans(table, settings, context.now().getZone());
    } catch (IOException e) {
      throw HBaseFailures.of("read", table, e);
    }
  }

  /**
   * Leaves other families' cells on the server. Asking for only some cells would lose the rows that
   * have none of them, so each row's first cell comes in any case.
   */
  private void narrow(@Nullable TableDescriptor descriptor) throws IOException {
    List<String> wanted = layout.cells().isEmpty() ? List.of() : layout.families();
    if (descriptor != null) {
      List<String> present = Tables.families(descriptor);
      Tables.requireFamilies(table, present, wanted);
      if (present.size() == wanted.size()) {
        return;
      }
    } else if (!wanted.isEmpty()) {
      requireFamilies(wanted);
    }
    FilterList any = new FilterList(FilterList.Operator.MUST_PASS_ONE, new FirstKeyOnlyFilter());
    for (String family : wanted) {
      any.addFilter(
          new FamilyFilter(CompareOperator.EQUAL, new BinaryComparator(family.getBytes(UTF_8))));
    }
    template.setFilter(any);
  }

  /** A filter takes any name, and a misspelt one would give only nulls. A get is refused. */
  private void requireFamilies(List<String> wanted) throws IOException {
    Get any = new Get(new byte[1]);
    wanted.forEach(family -> any.addFamily(family.getBytes(UTF_8)));
    try (Table rows = table.open()) {
      rows.exists(any);
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Splits.@Nullable Split next() {
    if (handedOut.get() == ranges.size()) {
      return null;
    }
    KeyRange range = ranges.get(handedOut.getAndIncrement());
    return output -> scan(range, output);
  }

  @Override
  public double progress() {
    return ranges.size() < 2 ? Double.NaN : (double) handedOut.get() / ranges.size();
  }

  private void scan(KeyRange range, Output output) {
    RowDecoder decoder = new RowDecoder(schema, layout, table.name().getNameAsString(), output);
    try (Table rows = table.open();
        ResultScanner scanner =
            rows.getScanner(
                new Scan(template).withStartRow(range.start()).withStopRow(range.stop()))) {
      for (Result row = scanner.next(); row != null; row = scanner.next()) {
        decoder.add(row);
      }
    } catch (IOException e) {
      throw HBaseFailures.of("read", table, e);
    }
    decoder.flush();
  }
}
