package io.millrace.compiler.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.expression.Evaluation;
import io.millrace.api.expression.Expression;
import io.millrace.runtime.job.Cursor;
import io.millrace.runtime.job.Scope;
import javax.lang.model.element.Modifier;

/** Writes the class whose loop computes one expression over a batch. */
final class ExpressionClass {
  private ExpressionClass() {}

  static TypeSpec of(String name, ExpressionText text, DataType type, Generation generation) {
    TypeSpec.Builder code =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addSuperinterface(Expression.Code.class);
    if (!text.constants().isEmpty()) {
      MethodSpec.Builder constructor =
          MethodSpec.constructorBuilder().addParameter(Scope.class, "scope");
      for (ExpressionText.Constant constant : text.constants()) {
        code.addField(constant.type(), constant.name(), Modifier.PRIVATE, Modifier.FINAL);
        constructor.addStatement("$L = $L", constant.name(), constant.value());
      }
      code.addMethod(constructor.build());
    }
    return code.addMethod(loop(text, type, generation)).build();
  }

  private static MethodSpec loop(ExpressionText text, DataType type, Generation generation) {
    String rows = text.freeName("rows");
    String value = text.freeName("value");
    MethodSpec.Builder loop =
        MethodSpec.methodBuilder("evaluate")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .addParameter(Evaluation.class, rows);
    for (ExpressionText.ColumnRead read : text.columns()) {
      loop.addStatement("var $L = $L", read.name(), cursor(rows, read));
    }
    String setter =
        type.kind() == Kind.BOOLEAN ? "setBoolean" : type.kind().isNumber() ? "setNumber" : "set";
    return loop.beginControlFlow("while ($L.next())", rows)
        .beginControlFlow("try")
        .addStatement("$T $L = $L", resultType(type), value, generation.placeholderFor(text))
        .addStatement("$L.$L($L)", rows, setter, value)
        .nextControlFlow("catch ($T | $T failure)", Exception.class, StackOverflowError.class)
        .addStatement("$L.fail(failure)", rows)
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  private static CodeBlock cursor(String rows, ExpressionText.ColumnRead read) {
    DataType type = read.column().type();
    CodeBlock place = CodeBlock.of("$L, $S, $S", rows, read.variable(), read.column().name());
    return switch (type.kind()) {
      case STRING, BOOLEAN, INT, LONG, DOUBLE, DECIMAL, DATE ->
          CodeBlock.of(
              "new $T.Of$L($L)", Cursor.class, JavaNames.upperCamel(type.kind().toString()), place);
      default ->
          CodeBlock.of(
              "new $T.Of<$T>($L, $T.class)",
              Cursor.class,
              JavaNames.valueType(type),
              place,
              type.kind().javaClass());
    };
  }

  /** Any number will do for a numeric column: whether it fits is known only row by row. */
  private static Class<?> resultType(DataType type) {
    if (type.kind().isNumber()) {
      return Number.class;
    }
    return type.kind() == Kind.STRING ? CharSequence.class : type.kind().javaClass();
  }
}
