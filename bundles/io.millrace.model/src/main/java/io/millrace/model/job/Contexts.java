package io.millrace.model.job;

import io.millrace.model.plan.Parameter;
import io.millrace.model.yaml.Scalar;
import java.util.Map;

/**
 * A job's context: its own parameters and the project's.
 *
 * @param defaults the default of each parameter that has one
 * @param sets for each named set, the values that it gives
 */
public record Contexts(
    Map<String, Parameter> parameters,
    Map<String, Scalar> defaults,
    Map<String, Map<String, Scalar>> sets) {}
