package io.millrace.model.plan;

import io.millrace.api.data.DataType;
import io.millrace.model.Position;
import org.jspecify.annotations.Nullable;

/**
 * A context parameter.
 *
 * @param type {@code string} for a secret
 * @param defaultValue template text; null if a named set or the command line must give the value
 */
public record Parameter(
    String name,
    DataType type,
    boolean secret,
    @Nullable String defaultValue,
    @Nullable String description,
    Position position) {}
