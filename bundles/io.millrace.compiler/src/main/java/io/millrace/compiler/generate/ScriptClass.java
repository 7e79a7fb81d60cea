package io.millrace.compiler.generate;

import static java.util.Objects.requireNonNullElse;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.model.plan.Value;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the class that holds a script's statements, with the loop over its input. */
final class ScriptClass {
  private static final ClassName COLUMNS = ClassName.get("", "RowColumns");

  private final Generation generation;
  private final Dialect dialect;
  private final String component;
  private final Value.Statements statements;
  private final Script script;
  private final Bindings bindings;
  private final Brackets brackets;
  private final String rows;

  /** The variable whose fields stand for the columns of {@code row} and {@code out}. */
  private final String columns;

  ScriptClass(Generation generation, String component, Value.Statements statements) {
    this.generation = generation;
    this.component = component;
    this.statements = statements;
    dialect = generation.dialect();
    script = statements.script();
    bindings =
        new Bindings(
            Stream.of(statements.start(), statements.main(), statements.end())
                .filter(Objects::nonNull)
                .toList(),
            generation);
    brackets = new Brackets(generation, component);
    rows = bindings.freeName("rows");
    columns = bindings.freeName("columns");
  }

  /** Known once the class is written. */
  String arguments() {
    return bindings.arguments();
  }

  TypeSpec write(String name) {
    CodeBlock start = part(statements.start());
    CodeBlock main = part(statements.main());
    CodeBlock end = part(statements.end());
    brackets.end();
    bindOutput();
    if (statements.start() != null || statements.end() != null) {
      generation.hasSideEffects(component, "variables that last from row to row");
    } else if (keepsOutput()) {
      generation.hasSideEffects(component, "an output row that lasts from row to row");
    }
    MethodSpec.Builder run =
        MethodSpec.methodBuilder("run")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .addParameter(Script.Rows.class, rows)
            .addException(Exception.class);
    TypeSpec.Builder type = bindings.newClass(name, Script.Code.class);
    if (script.output() != null) {
      type.addType(columnsClass());
      if (keepsOutput()) {
        type.addField(
            FieldSpec.builder(COLUMNS, columns, Modifier.PRIVATE, Modifier.FINAL)
                .initializer("new $T()", COLUMNS)
                .build());
      } else {
        run.addStatement("var $L = new $T()", columns, COLUMNS);
      }
    }
    if (script.input() != null) {
      run.addCode(start).addCode(loop(main)).addCode(end);
    } else if (script.output() != null) {
      String emit = bindings.freeName("rows held");
      type.addField(Script.Rows.class, emit, Modifier.PRIVATE)
          .addMethod(
              MethodSpec.methodBuilder(Generation.EMIT)
                  .addModifiers(Modifier.PRIVATE)
                  .addCode(emitting(emit))
                  .build());
      run.addStatement("$L = $L", emit, rows).addCode(main);
    } else {
      run.addCode(main);
    }
    return type.addMethod(run.build()).build();
  }

  /** A source's {@code out} stays as its code left it, and so does Talend's where it is no copy. */
  private boolean keepsOutput() {
    Schema output = script.output();
    return output != null
        && (script.input() == null
            || (dialect.talend()
                && output.columns().stream().anyMatch(column -> script.originOf(column) == null)));
  }

  private CodeBlock part(Value.@Nullable Code code) {
    if (code == null) {
      return CodeBlock.of("");
    }
    ExpressionText text =
        new ExpressionText(generation, component, code, bindings, brackets, columns);
    return CodeBlock.of("$L\n", generation.placeholderFor(text));
  }

  /** Adds the columns that the statements do not name, but that cannot pass by them either. */
  private void bindOutput() {
    for (Column column : requireNonNullElse(script.output(), Schema.EMPTY).columns()) {
      Column origin = script.originOf(column);
      if (!script.passesThrough(column) || bindings.uses(Script.OUT, column)) {
        bindings.column(Script.OUT, column);
        if (origin != null) {
          bindings.column(Expression.ROW, origin);
        }
      }
    }
  }

  private TypeSpec columnsClass() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(COLUMNS)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
    for (Bindings.ColumnUse use : bindings.columns()) {
      type.addField(fieldType(use), use.name());
    }
    return type.build();
  }

  private TypeName fieldType(Bindings.ColumnUse use) {
    return use.variable().equals(Script.OUT)
        ? dialect.typeOf(use.column())
        : dialect.typeOf(use.column().type());
  }

  private CodeBlock loop(CodeBlock main) {
    List<Bindings.ColumnUse> reads = bindings.columns(Expression.ROW);
    String failure = bindings.freeName("failure");
    CodeBlock.Builder code = CodeBlock.builder();
    for (Bindings.ColumnUse read : reads) {
      code.addStatement(
          "$T $L = null", ExpressionClass.cursorType(read.column().type()), read.name());
    }
    code.beginControlFlow("while ($L.next())", rows)
        .beginControlFlow("if ($L.startsBatch())", rows);
    for (Bindings.ColumnUse read : reads) {
      code.addStatement("$L = $L", read.name(), ExpressionClass.newCursor(rows, read));
    }
    code.endControlFlow().beginControlFlow("try");
    for (Bindings.ColumnUse read : reads) {
      code.addStatement(
          "$L.$L = $L",
          columns,
          read.name(),
          dialect.toJava(read.column().type(), read.name() + ".get()"));
    }
    for (Bindings.ColumnUse write : bindings.columns(Script.OUT)) {
      Column origin = script.originOf(write.column());
      if (origin != null) {
        code.addStatement(
            "$1L.$2L = $1L.$3L",
            columns,
            write.name(),
            bindings.column(Expression.ROW, origin).name());
      } else if (!dialect.talend()) {
        code.addStatement("$L.$L = null", columns, write.name());
      }
    }
    // The condition lets the statements end in a continue or a throw.
    return code.beginControlFlow("if (true)")
        .add(main)
        .endControlFlow()
        .add(emitting(rows))
        .nextControlFlow("catch ($T | $T $L)", Exception.class, StackOverflowError.class, failure)
        .addStatement("$L.fail($L)", rows, failure)
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  private CodeBlock emitting(String target) {
    int slot = 0;
    CodeBlock.Builder code = CodeBlock.builder();
    for (Bindings.ColumnUse write : bindings.columns(Script.OUT)) {
      code.addStatement(
          "$L.set($L, $L, $L)",
          target,
          slot++,
          JavaNames.string(write.column().name()),
          dialect.toColumn(write.column().type(), columns + "." + write.name()));
    }
    return code.addStatement("$L.emit()", target).build();
  }
}
