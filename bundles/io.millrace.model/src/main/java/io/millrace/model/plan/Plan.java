package io.millrace.model.plan;

import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A job without mistakes, with everything that it names looked up: all that a generator needs.
 *
 * @param timeZone template text, whose macros are context parameters or the environment's; null for
 *     the machine's zone
 * @param projectRoot what <code>${project}</code> stands for, as an absolute path
 * @param inProject whether that folder has a {@code millrace.yaml}
 * @param contexts for each named set, template text by parameter; the job's own values lie over the
 *     project's, and parameters that the job lacks are left out
 * @param steps the active components, in the file's order
 * @param subjobs in the order in which they run
 * @param files everything that the plan depends on, as absolute paths, routines aside: files that
 *     were read, files that were looked for and are absent, and the {@code contexts} folder, of
 *     which the list of names counts
 * @param secrets where the job, or a file that it uses, spells out a secret
 * @param children the plans of the jobs that it calls, once the compiler has added them
 */
public record Plan(
    String name,
    Path file,
    @Nullable String description,
    @Nullable String timeZone,
    Path projectRoot,
    boolean inProject,
    List<Parameter> parameters,
    Map<String, Map<String, String>> contexts,
    List<Step> steps,
    List<Subjob> subjobs,
    List<Path> files,
    List<LiteralSecret> secrets,
    JavaSetup java,
    List<Call> calls,
    List<Plan> children) {
  /** Returns the plan with its children, whose files and secrets then count as its own. */
  public Plan withChildren(List<Plan> called, List<LiteralSecret> passed) {
    Set<Path> allFiles = new LinkedHashSet<>(files);
    Set<LiteralSecret> allSecrets = new LinkedHashSet<>(secrets);
    allSecrets.addAll(passed);
    for (Plan child : called) {
      allFiles.addAll(child.files);
      allSecrets.addAll(child.secrets);
    }
    return new Plan(
        name,
        file,
        description,
        timeZone,
        projectRoot,
        inProject,
        parameters,
        contexts,
        steps,
        subjobs,
        List.copyOf(allFiles),
        List.copyOf(allSecrets),
        java,
        calls,
        called);
  }

  /** This plan and those of all jobs that it may lead to, each once. */
  public Collection<Plan> family() {
    Map<Path, Plan> found = new LinkedHashMap<>();
    addFamily(found);
    return found.values();
  }

  private void addFamily(Map<Path, Plan> found) {
    if (found.putIfAbsent(file, this) == null) {
      children.forEach(child -> child.addFamily(found));
    }
  }
}
