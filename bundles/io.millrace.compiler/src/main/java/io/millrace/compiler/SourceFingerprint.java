package io.millrace.compiler;

import io.millrace.compiler.ecj.Routine;
import io.millrace.model.plan.Plan;
import io.millrace.model.yaml.YamlFile;
import io.millrace.runtime.state.Fingerprint;
import io.millrace.support.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells a resumed run whether its job is still the same. It depends on nothing but what the user
 * wrote, so it outlives an upgrade or a move. Journals hold it: do not change how it is made.
 */
final class SourceFingerprint {
  private static final List<String> FOR_THE_EYE = List.of("layout", "notes", "description");

  private SourceFingerprint() {}

  /** Covers the files of the job and its children, and those routines that have a class. */
  static String of(Plan plan, List<Routine> routines, Set<String> classes) {
    List<String> texts = new ArrayList<>();
    for (Path file : plan.files()) {
      if ((file.toString().matches(".*\\.ya?ml") && Files.isRegularFile(file))
          || file.equals(plan.file())) {
        texts.add(file.getFileName() + contentOf(file));
      }
    }
    for (Routine routine : routines) {
      if (classes.contains(routine.qualifiedName())) {
        texts.add(routine.text().replace("\r\n", "\n"));
      }
    }
    Fingerprint fingerprint = new Fingerprint();
    texts.stream().sorted().forEach(fingerprint::add);
    return Long.toHexString(fingerprint.value());
  }

  private static String contentOf(Path file) {
    Object content = YamlFile.read(file).root().toData();
    if (content instanceof Map<?, ?> keys && keys.containsKey("components")) {
      FOR_THE_EYE.forEach(keys::remove);
    }
    return content == null ? "" : Json.format(content);
  }
}
