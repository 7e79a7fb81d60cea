package io.millrace.model.plan;

import java.util.List;

/**
 * Components that row links and lookups join. Their triggers together start it; at most one ID is
 * named by {@code forEach} among them.
 *
 * @param steps IDs, each after all that it takes rows from, and otherwise in the file's order
 * @param loops the components for whose rows it is repeated, outermost first: by its own {@code
 *     forEach}, or because it follows a subjob that is repeated
 */
public record Subjob(List<String> steps, List<String> loops) {}
