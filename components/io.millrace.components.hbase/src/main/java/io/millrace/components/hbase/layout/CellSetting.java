package io.millrace.components.hbase.layout;

import io.millrace.api.settings.Setting;
import io.millrace.api.settings.Shorthand;
import org.jspecify.annotations.Nullable;

/** Where and how one column is stored. */
public record CellSetting(
    @Shorthand
        @Setting(
            help = "FAMILY:QUALIFIER, or only FAMILY to keep the column's name as the qualifier.")
        @Nullable String cell,
    @Setting(help = "How this column is spelt, if not as cells says.")
        @Nullable CellFormat format) {}
