package io.millrace.compiler;

import io.millrace.model.Problem;
import io.millrace.model.plan.Plan;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What became of a job file.
 *
 * @param plan null if the job file itself has problems
 * @param source the generated Java with secrets hidden; null without a plan
 * @param job null if there is any problem
 * @param usedClasses the names, with slashes, of the classes that its imports and routines may need
 */
public record Compilation(
    List<Problem> problems,
    @Nullable Plan plan,
    @Nullable String source,
    @Nullable CompiledJob job,
    Set<String> usedClasses) {}
