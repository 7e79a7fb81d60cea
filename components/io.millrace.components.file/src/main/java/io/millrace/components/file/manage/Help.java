package io.millrace.components.file.manage;

/** Wording that the file actions share. */
final class Help {
  static final String FAMILY = "File management";
  static final String FILES = "NB_FILE";
  static final String SOURCE = "A file, a glob, or a folder with all that is below it.";
  static final String REPLACE =
      "Write over a file that exists. Otherwise that fails the job, before anything is written.";
  static final String ALLOW_EMPTY = "Permit a source that matches no file.";

  private Help() {}
}
