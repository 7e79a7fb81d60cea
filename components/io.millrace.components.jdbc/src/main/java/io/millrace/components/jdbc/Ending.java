package io.millrace.components.jdbc;

import io.millrace.api.settings.Setting;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import org.jspecify.annotations.Nullable;

/** The settings of the components that end a JdbcConnection's transaction. */
public record Ending(
    @Setting(help = "The connection, as its JdbcConnection gives it.")
        @Nullable ConnectionSettings connection,
    @Setting(
            help =
                "Close the connection too. If it stays open, later components share a new transaction.",
            defaultValue = "true")
        boolean close) {}
