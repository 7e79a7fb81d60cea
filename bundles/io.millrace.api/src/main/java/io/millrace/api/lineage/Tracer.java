package io.millrace.api.lineage;

import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Component#trace} is told and what it declares. As an {@link OutputTracer} it stands
 * for all outputs but {@code reject}; or for a sink, for what that writes.
 */
public interface Tracer extends OutputTracer {
  /** The columns of the input; empty if only a run knows them. */
  Schema input();

  Schema lookup(String link);

  /** Stands for one output alone. */
  OutputTracer output(String name);

  /** Says that expressions know a lookup link as a variable. */
  void bind(String variable, String link);

  /** Says what expressions get for {@code variable.member}. */
  void define(String variable, String member, Expression value);

  /** Says that a sink keeps its rows for a later subjob, under a name or else its ID. */
  void keeps(@Nullable String name);
}
