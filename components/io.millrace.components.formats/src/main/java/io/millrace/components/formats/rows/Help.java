package io.millrace.components.formats.rows;

/** The help of the settings that several formats have. */
public final class Help {
  public static final String INPUT_PATH =
      "The file, or a glob such as in/**/*, whose files are read in the order of their names.";
  public static final String OUTPUT_PATH = "The file. Missing folders are created.";
  public static final String LIMIT =
      "The most records to read from all files together, rejected ones included.";
  public static final String STORED_SCHEMA =
      "The columns to read, which are found by name. Without it, they are the first file's.";
  public static final String MISSING_COLUMNS =
      "Read nulls for a column that a file lacks, instead of stopping the job.";
  public static final String MAX_BLOCK =
      "A page or block that is larger than this when it is decompressed stops the job.";
  public static final String TIME_UNIT =
      "The unit of times and timestamps. A row with a finer fraction of a second is rejected.";
  public static final String ALL_AT_ONCE =
      " The file changes only when the subjob succeeds, and then all at once.";

  private Help() {}
}
