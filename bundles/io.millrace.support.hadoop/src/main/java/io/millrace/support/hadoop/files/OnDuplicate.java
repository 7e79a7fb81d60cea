package io.millrace.support.hadoop.files;

/** What happens where a file of the same name exists. */
public enum OnDuplicate {
  /** The job stops. */
  ABANDON,
  REPLACE,
  /** The old file stays if it has the new one's size, and is replaced otherwise. */
  SKIP
}
