package io.millrace.maven;

import java.io.File;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Runs the project's job tests. */
@Mojo(
    name = "test",
    defaultPhase = LifecyclePhase.TEST,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class TestMojo extends MillraceMojo {
  /** Where the results go, as JUnit XML. */
  @Parameter(defaultValue = "${project.build.directory}/millrace-reports/TEST-jobs.xml")
  File report = new File("TEST-jobs.xml");

  /** Runs only the tests whose names hold this text. */
  @Parameter(property = "millrace.only")
  @Nullable String only;

  /** Leaves the tests out. */
  @Parameter(property = "skipTests", defaultValue = "${maven.test.skip}")
  boolean skipTests;

  @Override
  boolean isSkipped() {
    return skip || skipTests;
  }

  @Override
  List<String> arguments() {
    return List.of(
        "test",
        ".",
        "--junit",
        report.toString(),
        only == null ? "--allow-none" : "--only=" + only);
  }
}
