package io.millrace.components.control.system;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.control.Interruptible;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a program. */
@Palette(
    name = "System",
    family = "Orchestration",
    help =
        "Runs a program, with no shell in between, so each argument stays as it is. It publishes EXIT_VALUE, OUTPUT and ERROROUTPUT.",
    aliases = {"tSystem", "command", "exec"})
public final class SystemCommand implements Action<SystemCommand.Settings> {
  private static final String EXIT_VALUE = "EXIT_VALUE";
  private static final String OUTPUT = "OUTPUT";
  private static final String ERROR_OUTPUT = "ERROROUTPUT";

  /** What becomes of a program's output. */
  public enum Destination {
    PRINT,
    CAPTURE,
    BOTH,
    DISCARD
  }

  public record Settings(
      @Setting(help = "The program and its arguments, such as [gzip, -k, data.csv].", min = 1)
          List<String> command,
      @Setting(help = "Where it runs. Default: the working directory.", editor = Editor.PATH)
          @Nullable String directory,
      @Setting(help = "Further environment variables.", editor = Editor.PROPERTIES)
          Map<String, String> environment,
      @Setting(
              help =
                  "Print its standard output, or capture up to 16 MB of it in OUTPUT, without the last line break.",
              defaultValue = "print")
          Destination output,
      @Setting(help = "The same for its standard error, and ERROROUTPUT.", defaultValue = "print")
          Destination errorOutput,
      @Setting(help = "Fail unless it exits with 0.", defaultValue = "true") boolean dieOnError,
      @Setting(help = "End it, and fail, after this many seconds.", min = 0)
          @Nullable Double timeout,
      @Setting(help = "Text for its standard input.", editor = Editor.TEXT, advanced = true)
          @Nullable String input,
      @Setting(
              help = "The encoding of its input and output.",
              defaultValue = "UTF-8",
              advanced = true)
          Charset encoding) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.value(EXIT_VALUE, DataType.INT);
    planner.value(OUTPUT, DataType.STRING);
    planner.value(ERROR_OUTPUT, DataType.STRING);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    String name = settings.command().get(0);
    Program program = Program.start(settings, context);
    Interruptible.run(context, program::await);
    context.publish(EXIT_VALUE, program.exitValue());
    context.publish(OUTPUT, program.output().text());
    context.publish(ERROR_OUTPUT, program.errors().text());
    if (program.exitValue() != 0 && settings.dieOnError()) {
      String said = program.lastError();
      throw new JobException(
          name + " exited with " + program.exitValue() + (said.isEmpty() ? "" : ": " + said));
    }
  }
}
