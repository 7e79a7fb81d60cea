package io.millrace.model.check;

import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.model.Problems;
import io.millrace.model.job.Job;
import io.millrace.model.job.Mention;
import io.millrace.model.plan.Parameter;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks the parameters' values and the time zone, under the defaults and each named set. */
final class ContextCheck {
  private final Job job;
  private final ContextValues context;
  private final Problems problems = new Problems();

  private ContextCheck(Job job, ContextValues context) {
    this.job = job;
    this.context = context;
  }

  static void run(Job job, List<ContextValues> contexts, SecretFinder secrets, Problems problems) {
    Set<String> reported = new HashSet<>();
    for (ContextValues context : contexts) {
      ContextCheck check = new ContextCheck(job, context);
      for (Parameter parameter : job.contexts().parameters().values()) {
        Scalar stated = context.stated(parameter.name());
        if (stated != null) {
          String value = context.valueOf(parameter.name());
          secrets.inParameter(parameter, stated, value);
          check.parameter(parameter, stated, value);
        }
      }
      Scalar zone = job.timeZone();
      if (zone != null) {
        check.timeZone(zone);
      }
      context.report(check.problems, reported, problems);
    }
  }

  private void parameter(Parameter parameter, Scalar stated, String value) {
    macros(stated, parameter.secret());
    String mistake = context.mistake(parameter.name());
    if (mistake != null) {
      problems.add(stated.position(), mistake);
    } else if (ContextValues.isKnown(value)
        && !value.isEmpty()
        && !parameter.type().equals(DataType.STRING)) {
      try {
        ValueText.parse(parameter.type(), value);
      } catch (ValueException e) {
        problems.add(stated.position(), parameter.name() + ": " + e.getMessage());
      }
    }
  }

  private void timeZone(Scalar zone) {
    macros(zone, false);
    String name = context.expand(zone.text());
    if (ContextValues.isKnown(name) && zoneNamed(name) == null) {
      String nearest = Names.nearest(name, new TreeSet<>(ZoneId.getAvailableZoneIds()));
      problems.add(
          zone.position(),
          "'"
              + name
              + "' is not a time zone"
              + (nearest == null
                  ? ", such as UTC, +02:00 or Europe/Berlin"
                  : "; did you mean '" + nearest + "'?"));
    }
  }

  private static @Nullable ZoneId zoneNamed(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private void macros(Scalar text, boolean secret) {
    if (Macros.parse(text, secret, problems) == null) {
      return;
    }
    if (!Mention.javaMacros(text.text()).isEmpty()) {
      problems.add(text.position(), "a ${java:...} macro works only in a component's settings");
    }
    for (Mention mention : Mention.inMacros(text.text())) {
      if (mention.member() == null) {
        Macros.checkParameter(job, text, mention, problems);
      } else {
        problems.add(
            text.positionOf(mention.nameOffset()),
            "this is needed before any component runs, so it cannot read one's value");
      }
    }
  }
}
