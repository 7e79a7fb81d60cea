package io.millrace.model.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What starts a component's subjob. Each ID is that of a component in another subjob.
 *
 * @param after the subjobs of all of these must have succeeded
 * @param onError the subjob of one of these must have failed
 * @param onComponentError one of these itself must have failed
 * @param when must be true; it has no variables
 * @param forEach the subjob runs once for each row of this component's main output
 * @param parallel template text: how many iterations of that loop may run at once
 */
public record Triggers(
    List<String> after,
    List<String> onError,
    List<String> onComponentError,
    Value.@Nullable Code when,
    @Nullable String forEach,
    @Nullable String parallel) {}
