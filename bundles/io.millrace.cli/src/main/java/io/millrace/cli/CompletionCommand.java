package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print a completion script for bash and zsh.")
final class CompletionCommand implements Callable<Integer> {
  private final Host host;

  @Spec @Nullable CommandSpec self;

  CompletionCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    CommandLine all = requireNonNull(self).root().commandLine();
    // These options are read without the library, so it has to be told of them.
    CommandSpec run = requireNonNull(all.getSubcommands().get("run")).getCommandSpec();
    for (RunOptions.Option option : RunOptions.ALL) {
      if (run.findOption(option.name()) == null) {
        Class<?> type = option.argument().isEmpty() ? boolean.class : String.class;
        run.addOption(OptionSpec.builder(option.name()).type(type).build());
      }
    }
    Terminal.print(host, AutoComplete.bash("millrace", all));
    return 0;
  }
}
