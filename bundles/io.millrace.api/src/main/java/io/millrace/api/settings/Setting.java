package io.millrace.api.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares one component of a settings record as a key of the job file. Its checks, the studio's
 * form, {@code millrace components} and the reference page all come from here.
 *
 * <p>The Java type says what the key holds: {@code String}, {@code boolean}, {@code int}, {@code
 * long}, {@code double} or their boxes, an enum, {@code Charset}, {@link Secret}, {@code DataType},
 * {@code Schema}, {@code Expression}, another public settings record, or a {@code List} or {@code
 * Map<String, ...>} of any of these, which keeps the file's order.
 *
 * <p>A key is required unless it has a default, is {@code @Nullable}, or is a list or map, which is
 * then empty. Only the cells of {@link Editor#ROWS} may be null inside a list or map.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Setting {
  /** Stands for no default. */
  String NONE = "\0";

  /** What the setting does, in a sentence or two. */
  String help();

  /** The form's label, where the key split into words will not do. */
  String label() default "";

  /** The default, as a job file would spell it. */
  String defaultValue() default NONE;

  /** Whether the form shows it among the advanced settings. */
  boolean advanced() default false;

  Editor editor() default Editor.DEFAULT;

  /** When the form shows it: {@code key} for a true or set sibling, or {@code key=a|b}. */
  String shownWhen() default "";

  /** The least number, or the least count of a list's or map's entries. */
  long min() default Long.MIN_VALUE;

  long max() default Long.MAX_VALUE;
}
