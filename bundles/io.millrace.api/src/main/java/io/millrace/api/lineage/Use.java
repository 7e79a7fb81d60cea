package io.millrace.api.lineage;

/** What a column does to another, or to which rows there are. The names are OpenLineage's. */
public enum Use {
  IDENTITY,
  TRANSFORMATION,
  AGGREGATION,
  CONDITIONAL,
  FILTER,
  JOIN,
  GROUP_BY,
  SORT;

  /** Whether the column's value goes into the result. */
  public boolean isDirect() {
    return this == IDENTITY || this == TRANSFORMATION || this == AGGREGATION;
  }
}
