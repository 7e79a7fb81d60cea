package io.millrace.api.settings;

import org.jspecify.annotations.Nullable;

/** The settings that every component with rows has, beside its own. */
public record ErrorSettings(
    @Setting(help = "Fail the subjob at the first rejected row.", defaultValue = "false")
        boolean dieOnError,
    @Setting(
            help =
                "Fail the subjob when more rows than this are rejected. Setting it also permits replacing a table's rows in spite of this component's rejects.",
            advanced = true,
            min = 0)
        @Nullable Long maxRejects,
    @Setting(
            help = "Permit a path that matches no file, or replacing a table's rows with none.",
            defaultValue = "false",
            advanced = true)
        boolean allowEmpty) {

  public static final ErrorSettings DEFAULTS = new ErrorSettings(false, null, false);
}
