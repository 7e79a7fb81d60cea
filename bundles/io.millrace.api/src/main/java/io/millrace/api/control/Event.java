package io.millrace.api.control;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened in a run, as a {@link Catcher} is told of it.
 *
 * @param run the run's name, which its child jobs share
 * @param contextSet the named set of context values, if one was chosen
 */
public record Event(
    Instant moment, String run, String job, @Nullable String contextSet, Detail detail) {
  /** What happened. */
  public sealed interface Detail {}

  /**
   * A component warned or failed.
   *
   * @param type the component's type
   * @param code what the component published as {@link #CODE}
   */
  public record Message(
      String component, String type, boolean failure, String text, @Nullable Integer code)
      implements Detail {
    public static final String CODE = "CODE";
  }

  /**
   * A component with the statistics option started.
   *
   * @param component null for the job
   */
  public record Begin(@Nullable String component) implements Detail {}

  /**
   * The subjob of such a component ended.
   *
   * @param component null for the job, which has no rows
   */
  public record End(
      @Nullable String component,
      boolean succeeded,
      long millis,
      @Nullable Long rows,
      @Nullable Long rejected)
      implements Detail {}

  /** A component counted the rows of a link. */
  public record Measurement(String component, String name, long rows) implements Detail {}
}
