package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Joining;
import io.millrace.api.spread.Keyed;
import java.io.Serializable;
import java.util.List;

/** How much of a component's work a task does. */
sealed interface Role extends Serializable {
  /** Returns the step that does it. */
  default <S extends Record> BuiltStep<?> adapt(BuiltStep<S> step, Schema input) {
    return step;
  }

  default boolean reads(String lookup) {
    return true;
  }

  /** Whether the rows that it takes are the component's input, to be counted. */
  default boolean countsInput() {
    return true;
  }

  /** Whether the rows that it emits are the component's. */
  default boolean countsOutput() {
    return true;
  }

  /** All of it, for some of the rows. */
  record Whole() implements Role {}

  /** The first of a keyed transform's {@link Keyed.Halves}. */
  record Reducing() implements Role {
    @Override
    public <S extends Record> BuiltStep<?> adapt(BuiltStep<S> step, Schema input) {
      return step.with(requireNonNull(step.halves(input)).first());
    }

    @Override
    public boolean countsOutput() {
      return false;
    }
  }

  /**
   * A keyed transform after its shuffle.
   *
   * @param reduced whether it is the second half
   * @param placed whether its rows carry their place in one more column
   */
  record Grouping(boolean reduced, boolean placed) implements Role {
    @Override
    public <S extends Record> BuiltStep<?> adapt(BuiltStep<S> step, Schema input) {
      Keyed.Halves<S> halves = reduced ? step.halves(input) : null;
      BuiltStep<S> rest = halves == null ? step : step.standIn(halves.second());
      return placed ? rest.carrying(halves == null ? input : halves.between()) : rest;
    }

    @Override
    public boolean countsInput() {
      return !reduced;
    }
  }

  /** A join that only says which keys of a lookup it will want. */
  record Seeking(String link, List<String> needs) implements Role {
    @Override
    public <S extends Record> BuiltStep<?> adapt(BuiltStep<S> step, Schema input) {
      return step.standIn(new Seeker<>((Joining<S>) step.component(), link));
    }

    @Override
    public boolean reads(String lookup) {
      return needs.contains(lookup);
    }

    @Override
    public boolean countsInput() {
      return false;
    }

    @Override
    public boolean countsOutput() {
      return false;
    }
  }

  /** A part of a sink, with the channels of the pieces that it sends and the rows that it keeps. */
  record Writing(Serializable plan, int pieces, int kept) implements Role {
    /** Its rejects are counted when the driver's sink has ended and emits them. */
    @Override
    public boolean countsOutput() {
      return false;
    }
  }

  /** Stands in for a join. */
  record Seeker<S extends Record>(Joining<S> join, String link) implements Transform<S> {
    @Override
    public Class<S> settings() {
      return join.settings();
    }

    @Override
    public void plan(S settings, Planner planner) {
      planner.output(Output.MAIN, Joining.HASHES);
    }

    @Override
    public Operator open(S settings, RunContext context) {
      return join.seek(settings, link, context);
    }
  }
}
