package io.millrace.components.core;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;

/** Runs one transform, with the ID "step", between inline rows and CSV on standard output. */
public record Steps(Path folder) {
  /** {@code settings} is YAML in braces, without them; {@code outputs} are printed after main. */
  public Result run(String schema, String rows, String settings, String... outputs) {
    StringBuilder job =
        new StringBuilder(
            """
        components:
          in: {type: FixedFlowInput, schema: {%s}, rows: [%s]}
          step: {from: in, %s}
          main: {type: LogRow, from: step, format: csv}
        """
                .formatted(schema, rows, settings));
    for (String output : outputs) {
      job.append("  ")
          .append(output)
          .append("_rows: {type: LogRow, format: csv, from: step.")
          .append(output)
          .append("}\n");
    }
    return new Workspace(folder).run(job.toString());
  }

  /** The printed lines, headers included, with a space between them. */
  public static String lines(Result result) {
    return result.out().strip().replace('\n', ' ');
  }
}
