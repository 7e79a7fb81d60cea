package io.millrace.components.core.filter;

import io.millrace.api.Palette;

/** A named fork in a flow. */
@Palette(
    name = "Replicate",
    family = "Processing",
    help =
        "Gives every row to each component that reads it. Any output may have several readers, so this only makes the fork easier to see.",
    aliases = {"tReplicate", "fork", "tee"})
public final class Replicate extends PassThrough {}
