package io.millrace.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes a standalone jar for each job. */
@Mojo(
    name = "package",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class PackageMojo extends MillraceMojo {
  /** Where the jars go. */
  @Parameter(defaultValue = "${project.build.directory}/jobs")
  File outputDirectory = new File("jobs");

  /** What every jar also gets: libraries by name, dependencies by artifact ID, or jar files. */
  @Parameter(property = "millrace.with")
  List<String> with = List.of();

  @Override
  List<String> arguments() {
    List<String> arguments =
        new ArrayList<>(List.of("build", ".", "-o", outputDirectory.toString()));
    with.forEach(library -> arguments.addAll(List.of("--with", library)));
    return arguments;
  }
}
