package io.millrace.review.lineage;

import io.millrace.api.lineage.Use;

/** A field of what a job reads, and what it does to a column or to the rows. */
public record Origin(Dataset dataset, String field, Use use) {
  /** Stands for all fields or columns, where only a run knows their names. */
  public static final String ALL = "*";

  /** The same origin, after a further step. */
  Origin then(Use next) {
    boolean stays = next.isDirect() && use.compareTo(next) >= 0;
    return stays ? this : new Origin(dataset, field, next);
  }

  public String name() {
    return dataset.component() + "." + field;
  }

  /** The use, in a user's words. */
  public String verb() {
    return switch (use) {
      case IDENTITY -> "copied from";
      case TRANSFORMATION -> "computed from";
      case AGGREGATION -> "aggregated from";
      case CONDITIONAL -> "chosen by";
      case FILTER -> "filtered by";
      case JOIN -> "joined on";
      case GROUP_BY -> "grouped by";
      case SORT -> "sorted by";
    };
  }
}
