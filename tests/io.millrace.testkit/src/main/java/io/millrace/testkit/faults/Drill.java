package io.millrace.testkit.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Rounds of a run that meets a fault, a look at the target, and a run that meets none. */
final class Drill {
  private final Project project;
  private final Target target;
  private final Fault fault;
  private final Saboteur saboteur;
  private List<Integer> content = List.of();

  /** Of three digits, so that all runs send as many bytes. */
  private int generation = 100;

  /** What the target held after a fault. */
  enum Outcome {
    OLD,
    NEW,
    /** Neither, until the next run, where the target's promise permits that. */
    BETWEEN,
    /** The run was over before the fault came. */
    MISSED
  }

  Drill(Project project, Target target, Fault fault, Random random) throws Exception {
    this.project = project;
    this.target = target;
    this.fault = fault;
    saboteur = new Saboteur(project, random);
    runUnharmed(nextContent());
    content = nextContent();
    saboteur.rehearse(fault, generation);
  }

  Outcome round() throws Exception {
    List<Integer> next = nextContent();
    Ending ending = saboteur.harm(fault, generation);
    try {
      Outcome outcome = judge(ending, next);
      saboteur.learn(outcome == Outcome.OLD);
      runUnharmed(target.promise() == Target.Promise.NEW_AFTER_A_RERUN ? next : nextContent());
      return ending.struck() ? outcome : Outcome.MISSED;
    } catch (AssertionError e) {
      throw new AssertionError(ending.status() + " at " + ending.story() + e.getMessage(), e);
    }
  }

  private Outcome judge(Ending ending, List<Integer> next) {
    List<List<Integer>> permitted =
        switch (ending.status()) {
          case SUCCEEDED -> List.of(next);
          case FAILED -> List.of(content);
          case UNKNOWN -> List.of(content, next);
        };
    try {
      return require(permitted).equals(next) ? Outcome.NEW : Outcome.OLD;
    } catch (AssertionError neither) {
      if (ending.status() != Ending.Status.UNKNOWN
          || target.promise() == Target.Promise.OLD_OR_NEW) {
        throw neither;
      }
      if (target.promise() == Target.Promise.SETTLED_BY_THE_NEXT_RUN) {
        project.writeNothing();
        require(permitted);
      }
      return Outcome.BETWEEN;
    }
  }

  private List<Integer> require(List<List<Integer>> permitted) {
    List<Integer> found = project.generations();
    assertThat(found).as("generations").isIn(permitted);
    content = found;
    return found;
  }

  private List<Integer> nextContent() {
    List<Integer> next = new ArrayList<>(target.appends() ? content : List.of());
    next.add(++generation);
    project.prepare(generation);
    return next;
  }

  private void runUnharmed(List<Integer> next) throws Exception {
    Result result = project.write(generation, project.place().port()).succeeds();
    if (target.inTasks()) {
      assertThat(result.err())
          .containsPattern("out: [0-9]+ tasks on Spark")
          .doesNotContain("the driver wrote");
    }
    assertThat(project.leftovers()).as("leftovers").isEmpty();
    require(List.of(next));
  }
}
