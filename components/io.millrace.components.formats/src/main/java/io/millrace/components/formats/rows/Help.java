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

  public static final int MAX_RECORD_MEGABYTES = 16;
  public static final String MAX_RECORD = "A record that is larger than this is refused.";
  public static final String ENCODING = "The encoding of a file that has no byte-order mark.";
  public static final String OUTPUT_ENCODING =
      "The encoding. A row with a character that it lacks is rejected.";
  public static final String DECIMAL_SEPARATOR = "A point or a comma.";
  public static final String GUESSED_DECIMAL_SEPARATOR =
      "A point or a comma. Unless set, each column's values decide.";
  public static final String THOUSANDS_SEPARATOR =
      "What groups a number's digits; empty for nothing. Unless set, the other of point and comma, a space or an apostrophe.";
  public static final String LINE_SEPARATOR =
      "What ends a line. Unless set to something else, LF, CR LF and CR all do.";
  public static final String OUTPUT_LINE_SEPARATOR = "What ends a line, such as \\r\\n.";
  public static final String SKIP_LINES =
      "Lines to pass over at the start of each file, such as a header.";
  public static final String FOOTER_LINES =
      "Lines to pass over at the end of each file. Empty lines do not count.";
  public static final String APPEND = "Add the rows after those that the file has.";
  public static final String SKIP_IF_EMPTY =
      "Leave the path as it is when there are no rows, instead of writing a file without any.";
  public static final String TRIM = "Drop white space around each value.";

  private Help() {}
}
