package io.millrace.model.plan;

import io.millrace.api.Link;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.model.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One component of a plan.
 *
 * @param input null if it is known only at run time; empty for a source or an action
 * @param lookups by link as the job spells it, which {@link Link#parse} reads; a schema is null if
 *     it is known only at run time
 * @param outputs likewise, with {@code reject} last for a component with rows
 * @param counters those beyond {@code NB_LINE} and {@code NB_LINE_REJECTED}
 * @param values what it publishes
 * @param libraries what the default context and every named set need, together
 * @param aliases its further names in {@code globalMap}
 * @param statistics whether catchers hear when it begins and ends
 * @param errors the {@code ErrorSettings}; null for an action
 */
public record Step(
    String id,
    Class<?> componentClass,
    Position position,
    List<Link> from,
    Triggers triggers,
    @Nullable Schema input,
    Map<String, @Nullable Schema> lookups,
    Map<String, @Nullable Schema> outputs,
    List<String> counters,
    Map<String, DataType> values,
    List<String> libraries,
    boolean sequential,
    boolean changesContext,
    List<String> aliases,
    boolean statistics,
    Value.Fields settings,
    Value.@Nullable Fields errors) {}
