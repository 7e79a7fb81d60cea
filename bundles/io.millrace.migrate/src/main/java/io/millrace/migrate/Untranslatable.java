package io.millrace.migrate;

/** Another tool's job or command that cannot be made a job. The message is for the user. */
public final class Untranslatable extends RuntimeException {
  public Untranslatable(String message) {
    super(message);
  }
}
