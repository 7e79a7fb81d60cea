package io.millrace.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How a component appears in job files, the palette and the reference. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Palette {
  /** The {@code type} in a job file. */
  String name();

  /** The palette's group, such as File or Processing. */
  String family();

  /** What the component does. The first sentence stands alone in lists. */
  String help();

  /** Further names that the palette's search finds it by, such as Talend's. */
  String[] aliases() default {};

  /** Whether {@code from} may list several links, whose rows then follow one another. */
  boolean manyInputs() default true;

  /**
   * The columns that its input should have, such as {@code _id: string key}. The studio offers to
   * add them upstream when a link is drawn; checking for them is up to {@link Component#plan}.
   */
  String[] inputColumns() default {};
}
