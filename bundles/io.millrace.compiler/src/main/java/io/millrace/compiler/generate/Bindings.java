package io.millrace.compiler.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.millrace.api.data.Column;
import io.millrace.api.expression.Reference;
import io.millrace.model.plan.Value;
import io.millrace.runtime.job.Scope;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** The names and fields that one generated class gives to what its Java reads. */
final class Bindings {
  /** A column that the code names, through the cursor or field of this name. */
  record ColumnUse(String name, String variable, Column column) {}

  /** A value that is fetched once, when the subjob starts, into the field of this name. */
  record Constant(String name, TypeName type, CodeBlock value) {}

  private final Set<String> names = new HashSet<>();
  private final Map<String, ColumnUse> columns = new LinkedHashMap<>();
  private final Map<String, Constant> constants = new LinkedHashMap<>();

  /** Makes bindings whose names none of the texts uses itself. */
  Bindings(List<Value.Code> parts, Generation generation) {
    for (Value.Code part : parts) {
      String text = part.text();
      for (int at = 0; at < text.length(); at = Reference.endOfToken(text, at)) {
        String token = text.substring(at, Reference.endOfToken(text, at));
        names.add(token.toLowerCase(Locale.ROOT));
        generation.imports().mention(token);
      }
    }
  }

  String freeName(String words) {
    return JavaNames.unique(JavaNames.lowerCamel(words), names);
  }

  ColumnUse column(String variable, Column column) {
    return columns.computeIfAbsent(
        Reference.spell(variable, column.name()),
        key -> new ColumnUse(freeName(key), variable, column));
  }

  boolean uses(String variable, Column column) {
    return columns.containsKey(Reference.spell(variable, column.name()));
  }

  /** Returns the name of the field that holds a value. */
  String constant(String key, TypeName type, CodeBlock value) {
    return constants
        .computeIfAbsent(key, unused -> new Constant(freeName(key), type, value))
        .name();
  }

  /** Adds a field that the code names itself, and may hide with a variable of its own. */
  void builtIn(String name, TypeName type, CodeBlock value) {
    constants.putIfAbsent(name, new Constant(name, type, value));
  }

  List<ColumnUse> columns(String variable) {
    return columns.values().stream().filter(use -> use.variable().equals(variable)).toList();
  }

  Collection<ColumnUse> columns() {
    return columns.values();
  }

  /** The arguments that the class's constructor takes. */
  String arguments() {
    return constants.isEmpty() ? "" : "scope";
  }

  /** Starts the class, with its fields and their constructor. */
  TypeSpec.Builder newClass(String name, Class<?> implemented) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addSuperinterface(implemented);
    if (!constants.isEmpty()) {
      MethodSpec.Builder constructor =
          MethodSpec.constructorBuilder().addParameter(Scope.class, "scope");
      for (Constant constant : constants.values()) {
        type.addField(constant.type(), constant.name(), Modifier.PRIVATE, Modifier.FINAL);
        constructor.addStatement("$L = $L", constant.name(), constant.value());
      }
      type.addMethod(constructor.build());
    }
    return type;
  }
}
