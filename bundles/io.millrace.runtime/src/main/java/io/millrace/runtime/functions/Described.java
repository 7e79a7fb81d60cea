package io.millrace.runtime.functions;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a built-in function, for the manual and for completion. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Described {
  /** The names of its parameters, with commas between them. */
  String of();

  /** What it gives, in a sentence or two. */
  String help();

  /** The arguments of a call, in Java. */
  String example();

  /** What that call gives, as a macro would spell it. */
  String gives();
}
