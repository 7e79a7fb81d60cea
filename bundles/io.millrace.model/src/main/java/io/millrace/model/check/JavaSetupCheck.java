package io.millrace.model.check;

import io.millrace.model.Problems;
import io.millrace.model.job.JavaKeys;
import io.millrace.model.plan.JavaSetup;
import io.millrace.model.project.SharedFiles;
import io.millrace.model.yaml.Scalar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Gathers and checks the imports and jars of a job, its project and its components. */
final class JavaSetupCheck {
  private static final String NAME = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*";

  private final SharedFiles shared;
  private final ContextValues context;
  private final Problems problems;
  private final boolean talend;
  private final List<JavaSetup.Import> imports = new ArrayList<>();
  private final Set<Path> jars = new LinkedHashSet<>();

  JavaSetupCheck(JavaKeys keys, SharedFiles shared, ContextValues defaults, Problems problems) {
    this.shared = shared;
    this.problems = problems;
    context = defaults;
    talend = keys.talend();
    add(keys.imports(), keys.libraries(), null);
  }

  /** Adds what a component asks for; or, without one, what the job does. */
  void add(List<Scalar> imported, List<Scalar> libraries, @Nullable String component) {
    Problems own = component == null ? problems : problems.about(component);
    for (Scalar text : imported) {
      String name = text.text().strip().replaceAll("\\s+", " ").replaceAll("^import | ?;$", "");
      if (name.matches("(static )?" + NAME + "(\\." + NAME + ")*\\.(\\*|" + NAME + ")")) {
        imports.add(new JavaSetup.Import(name, text.position(), component));
      } else {
        own.add(text.position(), "an import is one name, such as java.io.File or java.io.*");
      }
    }
    for (Scalar text : libraries) {
      try {
        jars.add(jar(context.expand(text.text())));
      } catch (IllegalArgumentException e) {
        own.add(text.position(), String.valueOf(e.getMessage()));
      }
    }
  }

  private Path jar(String path) {
    if (!ContextValues.isKnown(path)) {
      throw new IllegalArgumentException(
          "a jar is needed to compile the job, so its path cannot wait for a run");
    }
    Path jar = shared.project().root().resolve(path).normalize();
    if (!shared.has(jar)) {
      throw new IllegalArgumentException("there is no jar " + shared.project().shown(jar));
    }
    try {
      new ZipFile(jar.toFile()).close();
      return jar;
    } catch (IOException e) {
      throw new IllegalArgumentException(path + " is not a jar: " + e.getMessage(), e);
    }
  }

  JavaSetup result() {
    return new JavaSetup(talend, List.copyOf(imports), List.copyOf(jars));
  }
}
