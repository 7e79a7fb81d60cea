package io.millrace.model.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    List<LiteralSecret> secrets) {}
