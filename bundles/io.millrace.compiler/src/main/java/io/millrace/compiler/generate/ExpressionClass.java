package io.millrace.compiler.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.expression.Evaluation;
import io.millrace.api.expression.Expression;
import io.millrace.model.plan.Value;
import io.millrace.runtime.job.Cursor;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class whose loop computes one expression over a batch. */
final class ExpressionClass {
  private final Generation generation;
  private final DataType type;
  private final Bindings bindings;
  private final ExpressionText text;

  ExpressionClass(Generation generation, String component, Value.Code code, DataType type) {
    this.generation = generation;
    this.type = type;
    bindings = new Bindings(List.of(code), generation);
    Brackets brackets = new Brackets(generation, component);
    text = new ExpressionText(generation, component, code, bindings, brackets, null);
    brackets.end();
  }

  String arguments() {
    return bindings.arguments();
  }

  TypeSpec write(String name) {
    String rows = bindings.freeName("rows");
    MethodSpec loop = loop(rows);
    return bindings
        .newClass(name, Expression.Code.class)
        .addMethod(start(rows, loop))
        .addMethod(loop)
        .build();
  }

  /** Making the cursors is a method of its own, which spares the JIT compiling it with the loop. */
  private MethodSpec start(String rows, MethodSpec loop) {
    List<CodeBlock> arguments = new ArrayList<>(List.of(CodeBlock.of("$L", rows)));
    for (Bindings.ColumnUse read : bindings.columns()) {
      arguments.add(newCursor(rows, read));
    }
    return MethodSpec.methodBuilder("evaluate")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .addParameter(Evaluation.class, rows)
        .addStatement("$N($L)", loop, CodeBlock.join(arguments, ",$W"))
        .build();
  }

  private MethodSpec loop(String rows) {
    String value = bindings.freeName("value");
    String columns = bindings.freeName("columns");
    MethodSpec.Builder loop =
        MethodSpec.methodBuilder(bindings.freeName("each row"))
            .addModifiers(Modifier.PRIVATE)
            .addParameter(Evaluation.class, rows)
            .addParameter(Cursor[].class, columns)
            .varargs();
    int index = 0;
    for (Bindings.ColumnUse read : bindings.columns()) {
      TypeName cursor = cursorType(read.column().type());
      loop.addStatement("var $L = ($T) $L[$L]", read.name(), cursor, columns, index++);
    }
    String setter =
        type.kind() == Kind.BOOLEAN ? "setBoolean" : type.kind().isNumber() ? "setNumber" : "set";
    Dialect dialect = generation.dialect();
    return loop.beginControlFlow("while ($L.next())", rows)
        .beginControlFlow("try")
        .addStatement(
            "$T $L = $L", dialect.resultType(type), value, generation.placeholderFor(text))
        .addStatement("$L.$L($L)", rows, setter, dialect.toColumn(type, value))
        .nextControlFlow("catch ($T | $T failure)", Exception.class, StackOverflowError.class)
        .addStatement("$L.fail(failure)", rows)
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  static TypeName cursorType(DataType type) {
    ClassName base = ClassName.get(Cursor.class);
    return switch (type.kind()) {
      case STRING, BOOLEAN, INT, LONG, DOUBLE, DECIMAL, DATE ->
          base.nestedClass("Of" + JavaNames.upperCamel(type.kind().toString()));
      default -> ParameterizedTypeName.get(base.nestedClass("Of"), JavaNames.valueType(type));
    };
  }

  static CodeBlock newCursor(String rows, Bindings.ColumnUse read) {
    DataType type = read.column().type();
    TypeName cursor = cursorType(type);
    CodeBlock place =
        CodeBlock.of("$L, $S, $L", rows, read.variable(), JavaNames.string(read.column().name()));
    return cursor instanceof ParameterizedTypeName
        ? CodeBlock.of("new $T($L, $T.class)", cursor, place, type.kind().javaClass())
        : CodeBlock.of("new $T($L)", cursor, place);
  }
}
