package io.millrace.components.core.log;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Setting;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.Patterns;
import java.io.Writer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints rows. */
@Palette(
    name = "LogRow",
    family = "Logs",
    help = "Prints rows on standard output, and passes them on.",
    aliases = {"tLogRow", "print", "console"})
public final class LogRow implements Sink<LogRow.Settings> {
  /** How rows are printed. */
  public enum Format {
    TABLE,
    CSV,
    JSON,
    VERTICAL,
    PLAIN
  }

  public record Settings(
      @Setting(
              help =
                  "For people, table aligns the columns and vertical gives each value a line. For programs, csv and json (one object a line) keep every value exact. plain only puts the separator between values, as Talend does.",
              defaultValue = "table")
          Format format,
      @Setting(help = "A line to print above the rows.", shownWhen = "format=table|vertical")
          @Nullable String title,
      @Setting(
              help = "What stands between fields.",
              defaultValue = ",",
              shownWhen = "format=csv|plain")
          String separator,
      @Setting(
              help = "Print the column names first.",
              defaultValue = "true",
              shownWhen = "format=csv|plain")
          boolean header,
      @Setting(help = Patterns.HELP, advanced = true) Map<String, String> patterns,
      @Setting(help = "Print only this many rows. All are still counted and passed on.", min = 0)
          @Nullable Long limit) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, planner.input());
    Patterns.check(settings.patterns(), planner);
    if (settings.title() != null
        && settings.format() != Format.TABLE
        && settings.format() != Format.VERTICAL) {
      planner.problem("only the formats table and vertical have a title", "title");
    }
    try {
      Dialect.CSV.withSeparator(Dialect.unescape(settings.separator()));
    } catch (IllegalArgumentException e) {
      if (planner.isKnown("separator") && settings.format() != Format.PLAIN) {
        planner.problem(String.valueOf(e.getMessage()), "separator");
      }
    }
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    // Sharing one transaction makes a subjob's LogRows take turns.
    Console console =
        context.transaction("stdout", Console.class, () -> new Console(context.standardOutput()));
    Schema schema = DatesAsText.schema(context.input(), settings.patterns());
    Layout<?> layout =
        switch (settings.format()) {
          case TABLE -> new TableLayout(schema, console);
          case CSV -> new CsvLayout(schema, settings.separator(), settings.header(), console);
          case JSON -> new JsonLayout(console);
          case VERTICAL -> new VerticalLayout(schema, console);
          case PLAIN ->
              new PlainLayout(
                  schema, Dialect.unescape(settings.separator()), settings.header(), console);
        };
    if (!settings.patterns().isEmpty()) {
      layout = new DatesAsText<>(layout, schema, settings.patterns());
    }
    return new Printer<>(layout, settings, console, context);
  }
}
