package io.millrace.studio.forms.assist;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Reference;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.data.Scope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Completes an expression: columns and their methods, the context, globals and functions. */
public record JavaProposer(Draft draft) implements Proposer {
  private static final Pattern DOTTED_WORD = Pattern.compile("[\\p{L}\\p{N}_$.]*\\z");

  @Override
  public Offer propose(String before) {
    Scope scope = draft.scope();
    int start = DOTTED_WORD.matcher(before).results().findFirst().orElseThrow().start();
    int dot = before.lastIndexOf('.');
    Map<String, DataType> values = values(scope);
    DataType receiver = dot > start ? values.get(before.substring(start, dot)) : null;
    if (receiver != null) {
      return Offer.matching(before, dot + 1, Callables.methodsOf(receiver.kind().javaClass()));
    }
    if (dot == start) {
      return Offer.matching(
          before, dot + 1, Callables.methodsOfResult(calledLast(before.substring(0, dot))));
    }
    List<Proposal> all = new ArrayList<>();
    values.forEach((text, type) -> all.add(Proposal.of(text, type.toString())));
    Globals.each(
        scope,
        (id, name) ->
            all.add(Proposal.of(Reference.spell(Reference.spell("globals", id), name), "global")));
    all.addAll(Callables.builtIn());
    all.addAll(Callables.routines());
    return Offer.matching(before, start, all);
  }

  /** The name of the function or method whose call ends a text; empty if no call does. */
  private static String calledLast(String java) {
    Deque<String> open = new ArrayDeque<>();
    String previous = "";
    String closed = "";
    for (int at = 0; at < java.length(); at = Reference.endOfToken(java, at)) {
      String token = java.substring(at, Reference.endOfToken(java, at));
      if (token.equals("(")) {
        open.push(previous);
      }
      closed = token.equals(")") && !open.isEmpty() ? open.pop() : "";
      previous = token;
    }
    return closed;
  }

  private static Map<String, DataType> values(Scope scope) {
    Map<String, DataType> values = new LinkedHashMap<>();
    for (Map.Entry<String, Schema> variable : scope.variables().entrySet()) {
      for (Column column : variable.getValue().columns()) {
        values.put(Reference.spell(variable.getKey(), column.name()), column.type());
      }
    }
    scope
        .parameters()
        .forEach(own -> values.put(Reference.spell("context", own.name()), own.type()));
    return values;
  }
}
