package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.Sink;
import io.millrace.api.data.Schema;
import io.millrace.model.Position;
import io.millrace.model.Problems;
import io.millrace.model.plan.Call;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.support.text.Names;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's components and those of the jobs that it calls, by the names that tests use. A name is a
 * path of calls, and there can be far more of those than jobs, so they are not listed.
 */
final class Cast {
  private record Member(Plan owner, Step step) {}

  private final Plan root;

  Cast(Plan root) {
    this.root = root;
  }

  /**
   * Visits the components of each job once, and besides on each path that leads to one of some
   * names.
   */
  void visit(Collection<String> names, BiConsumer<String, Step> visitor) {
    Set<List<Object>> seen = new HashSet<>();
    walk(
        "",
        root,
        (prefix, job) ->
            seen.add(
                List.of(
                    job.file(),
                    names.stream().anyMatch(name -> name.startsWith(prefix)) ? prefix : "")),
        visitor);
  }

  /** The sinks, each by all of its names. */
  List<Link> sinks() {
    Set<Link> sinks = new LinkedHashSet<>();
    Map<Path, Boolean> writing = new HashMap<>();
    walk(
        "",
        root,
        (prefix, job) -> writing.computeIfAbsent(job.file(), file -> leadsToSink(job)),
        (name, step) -> {
          if (is(Sink.class, step) && takesRows(Link.parse(name))) {
            sinks.add(Link.parse(name));
          }
        });
    return List.copyOf(sinks);
  }

  private static boolean leadsToSink(Plan job) {
    return job.family().stream()
        .flatMap(plan -> plan.steps().stream())
        .anyMatch(step -> is(Sink.class, step));
  }

  private static void walk(
      String prefix, Plan job, BiPredicate<String, Plan> enters, BiConsumer<String, Step> visitor) {
    job.steps().forEach(step -> visitor.accept(prefix + step.id(), step));
    for (Call call : job.calls()) {
      String inner = prefix + call.component() + "/";
      called(job, call)
          .filter(child -> enters.test(inner, child))
          .forEach(child -> walk(inner, child, enters, visitor));
    }
  }

  private static Stream<Plan> called(Plan job, Call call) {
    return job.children().stream().filter(child -> child.file().equals(call.file()));
  }

  /** Where a caller chooses among jobs, the first that has the component counts. */
  private @Nullable Member member(String name) {
    String[] ids = name.split("/", -1);
    Collection<Plan> jobs = List.of(root);
    for (String caller : List.of(ids).subList(0, ids.length - 1)) {
      Map<Path, Plan> next = new LinkedHashMap<>();
      for (Plan job : jobs) {
        job.calls().stream()
            .filter(call -> call.component().equals(caller))
            .flatMap(call -> called(job, call))
            .forEach(child -> next.put(child.file(), child));
      }
      jobs = next.values();
    }
    return jobs.stream()
        .flatMap(job -> job.steps().stream().map(step -> new Member(job, step)))
        .filter(member -> member.step.id().equals(ids[ids.length - 1]))
        .findFirst()
        .orElse(null);
  }

  private Member member(Link link) {
    return requireNonNull(member(link.component()));
  }

  /** Returns the component of a name, or reports that there is none. */
  @Nullable Step find(String name, Position position, Problems problems) {
    Member member = member(name);
    if (member != null) {
      return member.step;
    }
    Set<String> names = new LinkedHashSet<>();
    visit(List.of(name), (other, step) -> names.add(other));
    problems.add(position, "the job has no component '" + name + "'" + Names.hint(name, names));
    return null;
  }

  static boolean is(Class<?> role, Step step) {
    return role.isAssignableFrom(step.componentClass());
  }

  /** The columns that a sink takes or an output gives; null if only a run knows them. */
  @Nullable Schema schemaOf(Link link) {
    Step step = member(link).step;
    return takesRows(link) ? step.input() : step.outputs().get(link.output());
  }

  /** Whether a link is the bare name of a sink, which stands for the rows that it takes. */
  boolean takesRows(Link link) {
    return link.output().equals(Output.MAIN) && is(Sink.class, member(link).step);
  }

  /** Whether a link is a reject output that the job itself does not read. */
  boolean isSavedReject(Link link) {
    Member member = member(link);
    Link own = new Link(member.step.id(), link.output());
    return link.output().equals(Output.REJECT)
        && member.owner.steps().stream()
            .noneMatch(
                step -> step.from().contains(own) || step.lookups().containsKey(own.toString()));
  }
}
