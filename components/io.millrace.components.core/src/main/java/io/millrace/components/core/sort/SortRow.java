package io.millrace.components.core.sort;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Ordering;
import java.text.Collator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts rows. */
@Palette(
    name = "SortRow",
    family = "Processing",
    help =
        "Sorts rows by one or more columns. Equal rows keep their order, and what does not fit in memory goes through temporary files.",
    aliases = {"tSortRow", "tExternalSortRow", "order by"})
public final class SortRow implements Ordering<SortRow.Settings> {
  public record Settings(
      @Setting(
              help =
                  "The columns, the most important first. Each may be followed by desc, nulls first and ignore case, as in: price desc nulls first. Nulls come last otherwise, in either direction.",
              editor = Editor.COLUMN,
              min = 1)
          List<String> by,
      @Setting(
              help =
                  "Order text by the alphabet of a language, such as de or sv-SE, rather than by Unicode code point.",
              advanced = true)
          @Nullable String locale) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Schema input = planner.input();
    planner.output(Output.MAIN, input);
    Set<String> seen = new HashSet<>();
    for (int index = 0; index < settings.by().size(); index++) {
      if (planner.isKnown("by", index)) {
        SortTerm term = SortTerm.parse(settings.by().get(index), input);
        term.check(input, planner, "by", index);
        if (!seen.add(term.column() + (term.ignoreCase() ? " ignore case" : ""))) {
          planner.problem("the rows are already sorted by " + term.column(), "by", index);
        }
      }
    }
    Locale locale = locale(settings);
    if (locale != null && planner.isKnown("locale") && !hasAlphabet(locale)) {
      planner.problem(
          "'" + settings.locale() + "' is not a known language; give a tag such as en, de or sv-SE",
          "locale");
    }
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.dependsOn(
        Use.SORT,
        settings.by().stream().map(term -> SortTerm.parse(term, tracer.input()).column()).toList());
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return new ExternalSorter(context, context.input(), keys(settings, context.input()));
  }

  @Override
  public Batch sorted(Settings settings, Batch sample) {
    return KeyRanges.sorted(new RowOrder(sample.schema(), keys(settings, sample.schema())), sample);
  }

  @Override
  public int[] ranges(Settings settings, Batch rows, Batch bounds) {
    return KeyRanges.of(new RowOrder(rows.schema(), keys(settings, rows.schema())), rows, bounds);
  }

  private static List<SortKey> keys(Settings settings, Schema input) {
    List<SortKey> keys = new ArrayList<>();
    for (String text : settings.by()) {
      keys.add(SortTerm.parse(text, input).key(input, locale(settings)));
    }
    return keys;
  }

  private static @Nullable Locale locale(Settings settings) {
    String tag = settings.locale();
    return tag == null ? null : Locale.forLanguageTag(tag.replace('_', '-'));
  }

  private static boolean hasAlphabet(Locale locale) {
    for (Locale known : Collator.getAvailableLocales()) {
      if (!known.getLanguage().isEmpty() && known.getLanguage().equals(locale.getLanguage())) {
        return true;
      }
    }
    return false;
  }
}
