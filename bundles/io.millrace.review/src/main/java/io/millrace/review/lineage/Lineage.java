package io.millrace.review.lineage;

import io.millrace.api.data.Schema;
import io.millrace.model.check.CheckedJob;
import java.util.List;
import java.util.Map;

/**
 * Where each column that a job writes comes from. No text in it holds a secret.
 *
 * @param inputs what the job reads from outside; a schema is empty if only a run knows it
 * @param untraced the actions that may move data, which has no columns to follow
 */
public record Lineage(
    String job, Map<Dataset, Schema> inputs, Map<Dataset, Traced> outputs, List<String> untraced) {
  /**
   * Traces a job that has no problems.
   *
   * @param context texts for parameters, in place of their defaults
   */
  public static Lineage of(CheckedJob job, Map<String, String> context) {
    return JobTrace.of(job, context);
  }
}
