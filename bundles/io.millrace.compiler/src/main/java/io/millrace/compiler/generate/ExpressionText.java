package io.millrace.compiler.generate;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.millrace.api.Output;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Reference;
import io.millrace.api.expression.Script;
import io.millrace.model.Problem;
import io.millrace.model.job.Mention;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Value;
import io.millrace.runtime.job.ContextProperties;
import io.millrace.runtime.job.GlobalMap;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Variable;
import io.millrace.runtime.state.Tally;
import io.millrace.support.text.Template;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A job's Java with its columns, context, globals and macros replaced by Java variables. */
final class ExpressionText {
  private static final String SET_OUT = "System.setOut";
  private static final Pattern ASSIGNMENT =
      Pattern.compile("\\s*(=(?!=)|\\+\\+|--|([-+*/%&|^]|<<|>>>?)=)");
  private static final Pattern USE_AS_OBJECT = Pattern.compile("\\s*(\\.|[=!]=\\s*null\\b)");

  private final Generation generation;
  private final Dialect dialect;
  private final String component;
  private final Value.Code code;
  private final Bindings bindings;
  private final Brackets brackets;
  private final @Nullable String holder;
  private final String text;
  private final StringBuilder java = new StringBuilder();
  private final List<Integer> origins = new ArrayList<>();

  /**
   * Rewrites an expression, or a part of a script.
   *
   * @param holder for statements, the variable whose fields are the columns; null for an expression
   */
  ExpressionText(
      Generation generation,
      String component,
      Value.Code code,
      Bindings bindings,
      Brackets brackets,
      @Nullable String holder) {
    this.generation = generation;
    this.component = component;
    this.code = code;
    this.bindings = bindings;
    this.brackets = brackets;
    this.holder = holder;
    dialect = generation.dialect();
    text = code.text().stripTrailing();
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
    if (java.length() == 0 && holder == null) {
      problem(0, "the expression is empty");
    }
    if (java.length() == 0) {
      append(";", 0);
    }
  }

  private int token(int start) {
    int end = Math.min(text.length(), Reference.endOfToken(text, start));
    String token = text.substring(start, end);
    brackets.take(token, code, start);
    if (token.equals(";") && holder == null && brackets.areClosed()) {
      problem(start, "an expression takes no ';'");
    }
    if (token.startsWith("\"")
        && (token.contains("${") || token.contains("@{"))
        && textWithMacros(token, start)) {
      return end;
    }
    if (token.startsWith("//") && end == text.length()) {
      return end; // It would swallow the semicolon.
    }
    if (text.startsWith(SET_OUT, start) && !text.startsWith(".", start - 1)) {
      scope(start);
      return end;
    }
    builtIn(token);
    for (int at = start; at < end; at++) {
      append(text.substring(at, at + 1), at);
    }
    return end;
  }

  private void scope(int at) {
    constant("system", ClassName.get(Scope.class), CodeBlock.of("scope"), at);
  }

  private void builtIn(String word) {
    switch (word) {
      case "globalMap" -> {
        bindings.builtIn(word, ClassName.get(GlobalMap.class), CodeBlock.of("scope.globalMap()"));
        generation.readsSharedValues(component);
      }
      case "context" -> {
        bindings.builtIn(
            word,
            ClassName.get(ContextProperties.class),
            CodeBlock.of("scope.contextProperties()"));
      }
      case "jobName", "projectName", "pid" ->
          bindings.builtIn(word, ClassName.get(String.class), CodeBlock.of("scope.$L()", word));
      default -> {}
    }
  }

  /** Replaces a reference, and returns its end; or returns 0 if it is plain Java. */
  private int reference(Reference reference) {
    String variable = reference.variable();
    String name = reference.member();
    int at = reference.start();
    Schema schema = code.variables().get(variable);
    if (schema != null && schema.indexOf(name) >= 0) {
      column(reference, schema.column(schema.indexOf(name)));
    } else if (variable.equals("context")) {
      context(name, at, isAssigned(reference));
    } else if (variable.equals("System") && name.equals("out") && text.contains(SET_OUT)) {
      // Code that redirects the stream must ask for it each time.
      scope(at);
      append(".out()", at);
    } else if (variable.equals("System") && (name.equals("out") || name.equals("err"))) {
      constant(
          "system " + name, ClassName.get(PrintStream.class), CodeBlock.of("scope.$L()", name), at);
    } else {
      Reference member = Reference.memberAfter(name, at, text, reference.end());
      if (!variable.equals("globals") || member == null) {
        return 0;
      }
      global(member.variable(), member.member(), at);
      return member.end();
    }
    return reference.end();
  }

  private boolean isAssigned(Reference reference) {
    return isFollowedBy(ASSIGNMENT, reference)
        || text.startsWith("++", reference.start() - 2)
        || text.startsWith("--", reference.start() - 2);
  }

  private boolean isFollowedBy(Pattern pattern, Reference reference) {
    return pattern.matcher(text).region(reference.end(), text.length()).lookingAt();
  }

  private void column(Reference reference, Column column) {
    String name = bindings.column(reference.variable(), column).name();
    String value =
        holder == null ? dialect.toJava(column.type(), name + ".get()") : holder + "." + name;
    boolean output = holder != null && reference.variable().equals(Script.OUT);
    if (isAssigned(reference)) {
      if (holder == null) {
        problem(reference.start(), "an expression cannot assign a column; '==' compares");
      } else if (!output && !dialect.talend()) {
        problem(
            reference.start(),
            "the input cannot change; assign " + Reference.spell(Script.OUT, column.name()));
      }
    } else if (!output
        && dialect.typeOf(column).isPrimitive()
        && !isFollowedBy(USE_AS_OBJECT, reference)) {
      value += "." + dialect.typeOf(column) + "Value()";
    }
    append(value, reference.start());
  }

  private void context(String name, int at, boolean assigned) {
    TypeName type = dialect.typeOf(generation.parameterType(name));
    if (!generation.contextMayChange()) {
      if (assigned) {
        problem(at, "an expression cannot assign a parameter; a Java component can");
      }
      constant("context " + name, type, CodeBlock.of("($T) scope.context($S)", type, name), at);
      return;
    }
    constant(
        "context " + name,
        ParameterizedTypeName.get(ClassName.get(Variable.class), type),
        CodeBlock.of("scope.variable($S)", name),
        at);
    append(assigned ? ".assign().value" : ".get()", at);
    generation.readsSharedValues(component);
  }

  private void global(String other, String name, int at) {
    Step step = generation.step(other);
    Schema row = step == null ? null : step.outputs().get(Output.MAIN);
    CodeBlock value = CodeBlock.of("scope.global($S, $S)", other, name);
    DataType type = DataType.OBJECT;
    if (name.equals(Tally.ERROR_MESSAGE)) {
      type = DataType.STRING;
    } else if (name.equals(Tally.ROWS)
        || name.equals(Tally.REJECTED)
        || (step != null && step.counters().contains(name))) {
      constant(other + " " + name, TypeName.LONG, CodeBlock.of("($T) $L", Long.class, value), at);
      return;
    } else if (step != null && step.values().containsKey(name)) {
      type = requireNonNull(step.values().get(name));
    } else if (row != null && row.indexOf(name) >= 0) {
      type = row.column(row.indexOf(name)).type();
    }
    TypeName stored = JavaNames.valueType(type);
    String field =
        bindings.constant(other + " " + name, stored, CodeBlock.of("($T) $L", stored, value));
    append(dialect.toJava(type, field), at);
  }

  /** A macro's value is never pasted into the source: it stays a value. */
  private int macroOutsideText(int start) {
    if (!text.startsWith("${", start) && !text.startsWith("@{", start)) {
      return 0;
    }
    for (int end = start + 3; end <= text.length(); end++) {
      Template.Part macro = loneMacro(text.substring(start, end));
      if (macro instanceof Template.Name name && !name.name().equals(Template.PROJECT)) {
        context(name.name(), start, false);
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
    if (!Mention.javaMacros(template).isEmpty()) {
      problem(at, "this is Java already; write it without ${java:...}");
    }
    constant(
        "text " + template,
        ClassName.get(String.class),
        CodeBlock.of("scope.text($S, $L)", "expression", JavaNames.string(template)),
        at);
  }

  private void constant(String key, TypeName type, CodeBlock value, int at) {
    append(bindings.constant(key, type, value), at);
  }

  private void append(String piece, int origin) {
    java.append(piece);
    origins.addAll(Collections.nCopies(piece.length(), origin));
  }

  private void problem(int at, String message) {
    generation.problem(new Problem(code.positions().apply(at), component, message));
  }

  String java() {
    return java.toString();
  }

  GeneratedSource.Span spanAt(int start) {
    return new GeneratedSource.Span(
        component, code, start, origins.stream().mapToInt(Integer::intValue).toArray());
  }
}
