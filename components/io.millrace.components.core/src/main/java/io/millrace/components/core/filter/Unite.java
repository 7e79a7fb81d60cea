package io.millrace.components.core.filter;

import io.millrace.api.Palette;

/** SQL's {@code UNION ALL}. */
@Palette(
    name = "Unite",
    family = "Processing",
    help =
        "Gives the rows of all the links in from, one link after another. They must have the same columns.",
    aliases = {"tUnite", "union", "append"})
public final class Unite extends PassThrough {}
