package io.millrace.migrate.cdm;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.millrace.migrate.Draft;
import io.millrace.migrate.Migration;
import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the JSON of Huawei's Cloud Data Migration into jobs. */
public final class CdmImport {
  static final String TO = "to-config-values";

  private CdmImport() {}

  /**
   * Translates an export of jobs, one job, or only its {@code to-config-values}.
   *
   * @param name for a job that has none
   * @throws Untranslatable if the text is none of these
   */
  public static Migration translate(String json, String name) {
    Migration migration = new Migration();
    List<?> jobs = jobsIn(parse(json));
    for (int index = 0; index < jobs.size(); index++) {
      if (!(jobs.get(index) instanceof Map<?, ?> job) || !(job.get(TO) instanceof Map<?, ?>)) {
        throw new Untranslatable("this is no CDM job: it has no " + TO);
      }
      Draft draft =
          new Draft(
              job.get("name") instanceof String own
                  ? own
                  : jobs.size() == 1 ? name : name + "-" + (index + 1));
      try {
        new CdmJob(job, draft, migration).translate();
      } catch (Untranslatable e) {
        throw new Untranslatable("job " + draft.name() + ": " + e.getMessage());
      }
      migration.add(draft);
    }
    return migration;
  }

  /** CDM's manual shows settings as a key and its value, without the braces around both. */
  private static @Nullable Object parse(String json) {
    String text = json.stripTrailing();
    try {
      return Json.parse(
          text.stripLeading().startsWith("\"") ? "{" + text.replaceFirst(",$", "") + "}" : text);
    } catch (IllegalArgumentException e) {
      // The parser quotes the text that it stumbled on, which may be a key.
      throw new Untranslatable(
          e.getCause() instanceof JsonProcessingException cause && cause.getLocation() != null
              ? "this is not valid JSON at line %d, column %d"
                  .formatted(cause.getLocation().getLineNr(), cause.getLocation().getColumnNr())
              : "this is not valid JSON: " + e.getMessage());
    }
  }

  private static List<?> jobsIn(@Nullable Object json) {
    Object jobs =
        json instanceof Map<?, ?> fields && fields.containsKey("jobs") ? fields.get("jobs") : json;
    if (jobs instanceof List<?> list) {
      if (list.isEmpty()) {
        throw new Untranslatable("the list of jobs is empty");
      }
      return list;
    }
    return Collections.singletonList(
        jobs instanceof Map<?, ?> fields && fields.containsKey("configs")
            ? Map.of(TO, jobs)
            : jobs);
  }
}
