package io.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command of an installed Millrace. In a process of its own, the jobs meet neither Maven's
 * libraries nor its heap, and a build gives the same jars as the command line.
 */
abstract class MillraceMojo extends AbstractMojo {
  private static final Pattern FAULT =
      Pattern.compile("error: .*|FAILED .*|\\s*\\S.*:\\d+:\\d+: .*");
  private static final int MOST_FAULTS_REPEATED = 20;

  /** The folder that Millrace's archive was unpacked to. */
  @Parameter(property = "millrace.home", defaultValue = "${env.MILLRACE_HOME}")
  @Nullable File home;

  /** The folder with the jobs. */
  @Parameter(property = "millrace.project", defaultValue = "${project.basedir}")
  File directory = new File(".");

  /** Leaves every goal of this plugin out. */
  @Parameter(property = "millrace.skip")
  boolean skip;

  @Parameter(defaultValue = "${project.runtimeClasspathElements}", readonly = true)
  List<String> dependencies = List.of();

  /** The words after {@code millrace}. */
  abstract List<String> arguments();

  boolean isSkipped() {
    return skip;
  }

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (isSkipped()) {
      getLog().info("Skipped.");
      return;
    }
    List<String> command = new ArrayList<>(List.of(launcher().toString()));
    command.addAll(arguments());
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory).redirectErrorStream(true);
    builder.environment().putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
    for (String dependency : dependencies) {
      if (new File(dependency).exists()) {
        builder
            .environment()
            .merge("MILLRACE_CLASSPATH", dependency, (all, one) -> all + File.pathSeparator + one);
      }
    }
    try {
      follow(builder.start());
    } catch (IOException e) {
      throw new MojoExecutionException("Millrace cannot be run: " + e.getMessage(), e);
    }
  }

  private File launcher() throws MojoExecutionException {
    File launcher =
        new File(home, File.separatorChar == '\\' ? "bin/millrace.cmd" : "bin/millrace");
    if (home == null || !launcher.isFile()) {
      throw new MojoExecutionException(
          "Set MILLRACE_HOME, or -Dmillrace.home, to the folder that Millrace's archive was unpacked to"
              + (home == null ? "" : "; there is no " + launcher));
    }
    return launcher;
  }

  private void follow(Process process) throws IOException, MojoFailureException {
    List<String> faults = new ArrayList<>();
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      process.getOutputStream().close();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        getLog().info(line);
        if (faults.size() < MOST_FAULTS_REPEATED && FAULT.matcher(line).matches()) {
          faults.add(line);
        }
      }
      if (process.onExit().join().exitValue() != 0) {
        throw new MojoFailureException(
            "millrace " + arguments().get(0) + " failed\n" + String.join("\n", faults) + "\n");
      }
    } finally {
      process.destroy();
    }
  }
}
