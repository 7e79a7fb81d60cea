package io.millrace.support.storage;

/** Whether a text file is written through gzip. */
public enum GzipChoice {
  AUTO,
  NONE,
  GZIP;

  public static final String HELP = "auto: gzip if the path ends in .gz.";

  public boolean compresses(String path) {
    return this == AUTO ? Gzip.isNamed(path) : this == GZIP;
  }
}
