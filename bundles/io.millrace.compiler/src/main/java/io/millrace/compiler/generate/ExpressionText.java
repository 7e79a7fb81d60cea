package io.millrace.compiler.generate;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.millrace.api.Output;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Reference;
import io.millrace.model.Problem;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Value;
import io.millrace.runtime.state.Tally;
import io.millrace.support.text.Template;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression with its columns, context, globals and macros replaced by Java variables. */
final class ExpressionText {
  /** A column that the expression reads, through the cursor of this name. */
  record ColumnRead(String name, String variable, Column column) {}

  /** A value that is fetched once, when the subjob starts, into the field of this name. */
  record Constant(String name, TypeName type, CodeBlock value) {}

  private final Generation generation;
  private final String component;
  private final Value.Code code;
  private final String text;
  private final Set<String> names = new HashSet<>();
  private final Map<String, ColumnRead> columns = new LinkedHashMap<>();
  private final Map<String, Constant> constants = new LinkedHashMap<>();
  private final StringBuilder java = new StringBuilder();
  private final List<Integer> origins = new ArrayList<>();
  private final Deque<Integer> openBrackets = new ArrayDeque<>();

  ExpressionText(Generation generation, String component, Value.Code code) {
    this.generation = generation;
    this.component = component;
    this.code = code;
    text = code.text().stripTrailing();
    for (int at = 0; at < text.length(); at = Reference.endOfToken(text, at)) {
      names.add(text.substring(at, Reference.endOfToken(text, at)).toLowerCase(Locale.ROOT));
    }
    rewrite();
  }

  private void rewrite() {
    Map<Integer, Reference> references = new HashMap<>();
    for (Reference reference : Reference.findAll(text)) {
      references.put(reference.start(), reference);
    }
    int at = text.length() - text.stripLeading().length();
    while (at < text.length()) {
      Reference reference = references.get(at);
      int end = reference == null ? macroOutsideText(at) : reference(reference);
      at = end > at ? end : token(at);
    }
    if (!openBrackets.isEmpty()) {
      problem(
          openBrackets.peek(), "this '" + text.charAt(openBrackets.peek()) + "' is never closed");
    }
    if (java.length() == 0) {
      problem(0, "the expression is empty");
      append("null", 0);
    }
  }

  private int token(int start) {
    int end = Math.min(text.length(), Reference.endOfToken(text, start));
    String token = text.substring(start, end);
    checkNesting(token, start);
    if (token.startsWith("\"")
        && (token.contains("${") || token.contains("@{"))
        && textWithMacros(token, start)) {
      return end;
    }
    if (token.startsWith("//") && end == text.length()) {
      return end; // It would swallow the semicolon.
    }
    for (int at = start; at < end; at++) {
      append(text.substring(at, at + 1), at);
    }
    return end;
  }

  /** The compiler would blame the generated code around such a mistake. */
  private void checkNesting(String token, int at) {
    if (token.length() == 1 && "([{".contains(token)) {
      openBrackets.push(at);
    } else if (token.length() == 1 && ")]}".contains(token)) {
      Integer open = openBrackets.poll();
      if (open == null || "([{".indexOf(text.charAt(open)) != ")]}".indexOf(token)) {
        problem(at, "this '" + token + "' closes nothing");
      }
    } else if (token.equals(";") && openBrackets.isEmpty()) {
      problem(at, "an expression takes no ';'");
    } else if (token.startsWith("/*") && !token.endsWith("*/")) {
      problem(at, "this comment is never closed");
    }
  }

  /** Replaces a reference, and returns its end; or returns 0 if it is plain Java. */
  private int reference(Reference reference) {
    Schema schema = code.variables().get(reference.variable());
    if (schema != null && schema.indexOf(reference.member()) >= 0) {
      String key = Reference.spell(reference.variable(), reference.member());
      ColumnRead read =
          columns.computeIfAbsent(
              key,
              unused ->
                  new ColumnRead(
                      freeName(key),
                      reference.variable(),
                      schema.column(schema.indexOf(reference.member()))));
      append(read.name() + ".get()", reference.start());
      return reference.end();
    }
    if (reference.variable().equals("context")) {
      context(reference.member(), reference.start());
      return reference.end();
    }
    Reference member =
        Reference.memberAfter(reference.member(), reference.start(), text, reference.end());
    if (reference.variable().equals("globals") && member != null) {
      global(member.variable(), member.member(), reference.start());
      return member.end();
    }
    return 0;
  }

  private void context(String name, int at) {
    TypeName type = JavaNames.valueType(generation.parameterType(name));
    constant("context " + name, type, CodeBlock.of("($T) scope.context($S)", type, name), at);
  }

  private void global(String other, String name, int at) {
    Step step = generation.step(other);
    Schema row = step == null ? null : step.outputs().get(Output.MAIN);
    TypeName type = ClassName.OBJECT;
    if (name.equals(Tally.ERROR_MESSAGE)) {
      type = ClassName.get(String.class);
    } else if (name.equals(Tally.ROWS)
        || name.equals(Tally.REJECTED)
        || (step != null && step.counters().contains(name))) {
      type = TypeName.LONG;
    } else if (step != null && step.values().containsKey(name)) {
      type = JavaNames.valueType(requireNonNull(step.values().get(name)));
    } else if (row != null && row.indexOf(name) >= 0) {
      type = JavaNames.valueType(row.column(row.indexOf(name)).type());
    }
    constant(
        other + " " + name,
        type,
        CodeBlock.of("($T) scope.global($S, $S)", type.box(), other, name),
        at);
  }

  /** A macro's value is never pasted into the source: it stays a value. */
  private int macroOutsideText(int start) {
    if (!text.startsWith("${", start) && !text.startsWith("@{", start)) {
      return 0;
    }
    for (int end = start + 3; end <= text.length(); end++) {
      Template.Part macro = loneMacro(text.substring(start, end));
      if (macro instanceof Template.Name name && !name.name().equals(Template.PROJECT)) {
        context(name.name(), start);
      } else if (macro instanceof Template.Global global) {
        global(global.component(), global.name(), start);
      } else if (macro != null) {
        expanded(text.substring(start, end), start);
      }
      if (macro != null) {
        return end;
      }
    }
    return 0;
  }

  private static Template.@Nullable Part loneMacro(String candidate) {
    try {
      List<Template.Part> parts =
          candidate.endsWith("}") || candidate.endsWith("@")
              ? Template.parse(candidate).parts()
              : List.of();
      return parts.size() == 1 && parts.get(0) instanceof Template.Macro macro ? macro : null;
    } catch (IllegalArgumentException notWholeYet) {
      return null;
    }
  }

  private boolean textWithMacros(String literal, int at) {
    try {
      String value =
          literal.startsWith("\"\"\"")
              ? literal.substring(literal.indexOf('\n') + 1, literal.length() - 3).stripIndent()
              : literal.substring(1, literal.length() - 1);
      expanded(value.translateEscapes(), at);
      return true;
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return false; // The compiler reports it.
    }
  }

  private void expanded(String template, int at) {
    constant(
        "text " + template,
        ClassName.get(String.class),
        CodeBlock.of("scope.text($S, $S)", "expression", template),
        at);
  }

  private void constant(String key, TypeName type, CodeBlock value, int at) {
    append(
        constants.computeIfAbsent(key, unused -> new Constant(freeName(key), type, value)).name(),
        at);
  }

  /** Returns a variable's name that the expression does not use itself. */
  String freeName(String words) {
    return JavaNames.unique(JavaNames.lowerCamel(words), names);
  }

  private void append(String piece, int origin) {
    java.append(piece);
    origins.addAll(Collections.nCopies(piece.length(), origin));
  }

  private void problem(int at, String message) {
    generation.problem(new Problem(code.positions().apply(at), component, message));
  }

  Collection<ColumnRead> columns() {
    return columns.values();
  }

  Collection<Constant> constants() {
    return constants.values();
  }

  String java() {
    return java.toString();
  }

  GeneratedSource.Span spanAt(int start) {
    return new GeneratedSource.Span(
        component, code, start, origins.stream().mapToInt(Integer::intValue).toArray());
  }
}
