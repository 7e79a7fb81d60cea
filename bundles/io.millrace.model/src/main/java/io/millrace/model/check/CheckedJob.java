package io.millrace.model.check;

import io.millrace.model.Problem;
import io.millrace.model.job.Job;
import io.millrace.model.plan.LiteralSecret;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Subjob;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a check found out. Only the plan needs a job without mistakes.
 *
 * @param plan null if there are problems
 * @param steps by ID, each component whose type is installed, even a deactivated or faulty one,
 *     whose settings then hold stand-ins
 * @param leftOut the IDs of deactivated components, and of those that cannot run without them
 * @param subjobs of the other components, in the order in which they run
 * @param secrets where the job, or a file that it uses, spells out a secret
 */
public record CheckedJob(
    Job job,
    List<Problem> problems,
    @Nullable Plan plan,
    Map<String, Step> steps,
    Set<String> leftOut,
    List<Subjob> subjobs,
    List<LiteralSecret> secrets) {}
