package io.millrace.compiler.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.millrace.api.Palette;
import io.millrace.api.control.Collector;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.ErrorSettings;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Value;
import io.millrace.runtime.job.Scope;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class that stands for one component of a job. */
final class StepClass {
  private static final ClassName BASE = ClassName.get(io.millrace.runtime.job.Step.class);

  private StepClass() {}

  static TypeSpec of(String name, Step step, Generation generation) {
    String type = step.componentClass().getAnnotation(Palette.class).name();
    ClassName settings = ClassName.get(step.settings().type());
    TypeSpec.Builder code =
        TypeSpec.classBuilder(name)
            .addJavadoc(
                "$L, at line $L.\n",
                JavaNames.comment(step.id() + ": " + type),
                String.valueOf(step.position().line()))
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .superclass(ParameterizedTypeName.get(BASE, settings));
    SettingsCode values = new SettingsCode(generation, step.id(), code);
    code.addMethod(giving("settings", settings, values.of(step.settings(), List.of())));
    Value.Fields errors = step.errors();
    if (errors != null && !areDefaults(errors)) {
      code.addMethod(
          giving(
              "errorSettings", ClassName.get(ErrorSettings.class), values.of(errors, List.of())));
    }
    Value.Code when = step.triggers().when();
    if (when != null) {
      code.addMethod(
          giving("when", ClassName.get(Expression.class), values.of(when, List.of("when"))));
    }
    return code.addMethod(constructor(step, type, values.hasMacros(), generation)).build();
  }

  private static MethodSpec constructor(
      Step step, String type, boolean hasMacros, Generation generation) {
    MethodSpec.Builder code =
        MethodSpec.constructorBuilder()
            .addStatement("super($S, $S, new $T())", step.id(), type, step.componentClass());
    step.from().forEach(link -> code.addStatement("from($S)", link.toString()));
    step.lookups().keySet().forEach(link -> code.addStatement("lookup($S)", link));
    step.triggers().after().forEach(other -> code.addStatement("after($S)", other));
    step.triggers().onError().forEach(other -> code.addStatement("onError($S)", other));
    step.triggers()
        .onComponentError()
        .forEach(other -> code.addStatement("onComponentError($S)", other));
    if (Collector.class.isAssignableFrom(step.componentClass())) {
      code.addStatement("collectsFrom($S)", step.triggers().forEach());
    }
    if (step.triggers().parallel() != null) {
      code.addStatement("inParallel($S)", step.triggers().parallel());
    }
    if (step.triggers().when() != null) {
      code.addStatement("conditional()");
    }
    step.aliases().forEach(alias -> code.addStatement("alias($S)", alias));
    if (step.statistics()) {
      code.addStatement("withStatistics()");
    }
    if (hasMacros || generation.callsChild(step.id())) {
      code.addStatement("varying()");
    }
    if (generation.isReader(step.id())) {
      code.addStatement("withSharedValues()");
    }
    String impureCall = generation.sideEffectOf(step.id());
    if (impureCall != null) {
      code.addStatement("rowByRow($S)", impureCall);
    }
    return code.build();
  }

  private static boolean areDefaults(Value.Fields errors) {
    for (Value field : errors.fields().values()) {
      boolean off = field instanceof Value.Literal literal && literal.value().equals(false);
      if (!off && !(field instanceof Value.Null)) {
        return false;
      }
    }
    return true;
  }

  private static MethodSpec giving(String name, TypeName type, CodeBlock value) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(type)
        .addParameter(Scope.class, "scope")
        .addCode("return $L;\n", value)
        .build();
  }
}
