package io.millrace.model.yaml;

/**
 * Where a node's own text stands, without its anchor and without comments around it.
 *
 * @param alias whether that text is an alias; the node's children then stand at the anchor
 */
public record Span(SourceText source, int start, int end, boolean alias) {}
