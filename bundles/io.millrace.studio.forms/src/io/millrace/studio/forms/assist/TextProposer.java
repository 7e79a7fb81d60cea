package io.millrace.studio.forms.assist;

import io.millrace.api.data.Column;
import io.millrace.model.plan.Parameter;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.data.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Completes a setting's text: its usual values, macros, and the names of columns. */
public record TextProposer(Draft draft, List<String> choices, boolean sql) implements Proposer {
  private static final Pattern OPEN_MACRO = Pattern.compile("\\$(\\{[^}]*)?\\z");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]*\\z");

  @Override
  public Offer propose(String before) {
    Scope scope = draft.scope();
    Matcher macro = OPEN_MACRO.matcher(before);
    if (macro.find()) {
      return macro.group().startsWith("${java:")
          ? new JavaProposer(draft).propose(before)
          : Offer.matching(before, macro.start(), macros(scope));
    }
    Offer whole =
        Offer.matching(before, 0, choices.stream().map(text -> Proposal.of(text, "")).toList());
    if (!before.isEmpty() && !whole.proposals().isEmpty()) {
      return whole;
    }
    int start = WORD.matcher(before).results().findFirst().orElseThrow().start();
    List<Proposal> all = new ArrayList<>(whole.proposals());
    if (sql && before.startsWith(":", start - 1)) {
      scope.parameters().forEach(own -> all.add(Proposal.of(own.name(), "context")));
      return Offer.matching(before, start, all);
    }
    for (Column column : scope.columns().columns()) {
      if (!before.isEmpty() || !choices.contains(column.name())) {
        all.add(Proposal.of(column.name(), column.type().toString()));
      }
    }
    if (sql) {
      scope.parameters().forEach(own -> all.add(Proposal.of(":" + own.name(), "bound context")));
    }
    all.addAll(macros(scope));
    return Offer.matching(before, start, all);
  }

  private static List<Proposal> macros(Scope scope) {
    List<Proposal> macros = new ArrayList<>();
    for (Parameter parameter : scope.parameters()) {
      String text = "${" + parameter.name() + "}";
      macros.add(new Proposal(text, text, "context", parameter.description(), 0));
    }
    macros.add(Proposal.of("${project}", "the project's folder"));
    macros.add(new Proposal("${env:}", "${env:NAME}", "an environment variable", null, 1));
    macros.add(new Proposal("${file:}", "${file:PATH}", "a file's text", null, 1));
    macros.add(new Proposal("${java:}", "${java:EXPRESSION}", "what Java computes", null, 1));
    macros.add(Proposal.of("${dateformat(yyyy-MM-dd)}", "today"));
    macros.add(Proposal.of("${dateformat(yyyy-MM-dd,-1,DAY)}", "yesterday"));
    macros.add(Proposal.of("${timestamp()}", "milliseconds since 1970"));
    Globals.each(
        scope, (id, name) -> macros.add(Proposal.of("${" + id + "." + name + "}", "global")));
    return macros;
  }
}
