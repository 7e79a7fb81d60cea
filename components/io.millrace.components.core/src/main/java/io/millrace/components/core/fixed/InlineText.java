package io.millrace.components.core.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.DelimitedReader;
import io.millrace.support.delimited.read.ReadOptions;
import io.millrace.support.delimited.read.TextInput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of the {@code text} setting, read as a delimited file's would be. */
final class InlineText implements Output {
  private final BatchBuilder rows;
  private final List<String> faults = new ArrayList<>();

  InlineText(String text, FixedFlowInput.Settings settings) {
    rows = new BatchBuilder(settings.schema());
    ReadOptions.Header header =
        settings.header() ? ReadOptions.Header.NAMES : ReadOptions.Header.NONE;
    String separator = settings.separator();
    ReadOptions options =
        ReadOptions.of(Dialect.CSV, header)
            .with(separator == null ? null : Dialect.unescape(separator), header);
    List<TextInput> inputs = List.of(TextInput.of("text", text.getBytes(UTF_8)));
    try (Splits splits = new DelimitedReader(inputs, settings.schema(), options, note -> {})) {
      for (Splits.Split split = splits.next(); split != null; split = splits.next()) {
        split.read(this);
      }
    } catch (JobException e) {
      faults.add(e.getMessage());
    } catch (Exception e) {
      throw new IllegalStateException("text in memory could not be read", e);
    }
  }

  static void check(String text, FixedFlowInput.Settings settings, Planner planner) {
    if (planner.isKnown("text") && planner.isKnown("separator") && planner.isKnown("header")) {
      try {
        for (String fault : new InlineText(text, settings).faults) {
          planner.problem(fault, "text");
        }
      } catch (IllegalArgumentException e) {
        planner.problem(String.valueOf(e.getMessage()), "separator");
      }
    }
  }

  /** Returns the rows of a text that has passed its check. */
  Batch rows() {
    return rows.build();
  }

  @Override
  public void emit(String output, Batch batch) {
    rows.addAll(batch);
  }

  @Override
  public boolean isLinked(String output) {
    return true;
  }

  @Override
  public void reject(Batch batch, int row, String code, String message) {
    faults.add(message);
  }

  @Override
  public void rejectRecord(
      @Nullable Object[] values,
      String code,
      String message,
      String record,
      String source,
      long line) {
    faults.add("line " + line + " of the text: " + message);
  }
}
