package io.millrace.compiler.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Secret;
import io.millrace.model.plan.Value;
import io.millrace.runtime.job.Literals;
import io.millrace.runtime.job.Scope;
import io.millrace.support.text.Template;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes one component's settings as constructor calls, with the nested classes that they need. */
final class SettingsCode {
  /** The most values in one method: far below its 64 KB, and few enough for a constant pool. */
  private static final int MOST_VALUES = 500;

  private static final int LONGEST_ON_ONE_LINE = 70;

  /** Code that gives a value, and how many values it spells out. */
  private record Piece(CodeBlock code, int weight, int length) {
    static Piece of(CodeBlock code, int length) {
      return new Piece(code, 1, length);
    }
  }

  private final Generation generation;
  private final String component;
  private final TypeSpec.Builder owner;
  private final Set<String> classNames = new HashSet<>();
  private boolean hasMacros;

  SettingsCode(Generation generation, String component, TypeSpec.Builder owner) {
    this.generation = generation;
    this.component = component;
    this.owner = owner;
  }

  CodeBlock of(Value value, List<String> path) {
    return piece(value, path).code();
  }

  /** Whether any value so far had one. */
  boolean hasMacros() {
    return hasMacros;
  }

  private Piece piece(Value value, List<String> path) {
    if (value instanceof Value.Fields fields) {
      return record(fields, path);
    }
    if (value instanceof Value.Items list) {
      List<Piece> items = new ArrayList<>();
      for (Value item : list.items()) {
        // A lone null would be taken for the whole array of arguments.
        boolean loneNull = item instanceof Value.Null && list.items().size() == 1;
        items.add(loneNull ? Piece.of(CodeBlock.of("(Object) null"), 13) : piece(item, path));
      }
      return collection("list", items, path);
    }
    if (value instanceof Value.Entries map) {
      List<Piece> entries = new ArrayList<>();
      map.entries()
          .forEach(
              (key, item) -> {
                Piece entry = piece(item, extended(path, key));
                entries.add(
                    new Piece(
                        CodeBlock.of("$L, $L", JavaNames.string(key), entry.code()),
                        entry.weight() + 1,
                        entry.length() + LONGEST_ON_ONE_LINE / 2));
              });
      return collection("map", entries, path);
    }
    if (value instanceof Value.Columns columns) {
      return schema(columns.schema(), path);
    }
    if (value instanceof Value.Code code) {
      return Piece.of(expression(code, path), LONGEST_ON_ONE_LINE);
    }
    if (value instanceof Value.Statements statements) {
      return Piece.of(script(statements, path), LONGEST_ON_ONE_LINE);
    }
    if (value instanceof Value.Macros macros) {
      hasMacros = true;
      return Piece.of(macros(macros, path), LONGEST_ON_ONE_LINE / 2 + macros.text().length());
    }
    return value instanceof Value.Literal literal
        ? Piece.of(literal(literal.value()), literal.value().toString().length() + 2)
        : Piece.of(CodeBlock.of("null"), 4);
  }

  private Piece record(Value.Fields record, List<String> path) {
    List<Piece> arguments = new ArrayList<>();
    record
        .fields()
        .forEach(
            (name, field) -> {
              Piece argument = piece(field, extended(path, name));
              arguments.add(
                  new Piece(
                      CodeBlock.of("/* $L= */ $L", name, argument.code()),
                      argument.weight(),
                      argument.length() + name.length() + 20));
            });
    return call(CodeBlock.of("new $T", record.type()), arguments);
  }

  private Piece schema(Schema schema, List<String> path) {
    List<Piece> columns = new ArrayList<>();
    for (Column column : schema.columns()) {
      CodeBlock.Builder code =
          CodeBlock.builder()
              .add(
                  "$T.of($L, $L)",
                  Column.class,
                  JavaNames.string(column.name()),
                  JavaNames.dataType(column.type()));
      code.add(column.key() ? ".asKey()" : column.required() ? ".asRequired()" : "");
      if (column.pattern() != null) {
        code.add(".withPattern($L)", JavaNames.string(column.pattern()));
      }
      if (column.source() != null) {
        code.add(".withSource($L)", JavaNames.string(column.source()));
      }
      columns.add(new Piece(code.build(), 2, LONGEST_ON_ONE_LINE));
    }
    return weightOf(columns) <= MOST_VALUES
        ? call(CodeBlock.of("$T.of", Schema.class), columns)
        : call(CodeBlock.of("new $T", Schema.class), List.of(collection("list", columns, path)));
  }

  private Piece collection(String method, List<Piece> items, List<String> path) {
    CodeBlock factory = CodeBlock.of("$T.$L", Literals.class, method);
    if (weightOf(items) <= MOST_VALUES) {
      return call(factory, items);
    }
    List<Piece> parts = new ArrayList<>();
    int start = 0;
    int weight = 0;
    for (int end = 1; end <= items.size(); end++) {
      weight += items.get(end - 1).weight();
      if (weight >= MOST_VALUES || end == items.size()) {
        parts.add(part(items.subList(start, end), path));
        start = end;
        weight = 0;
      }
    }
    return call(factory, List.of(call(CodeBlock.of("$T.join", Literals.class), parts)));
  }

  private Piece part(List<Piece> items, List<String> path) {
    String name = className(path, "Part");
    owner.addType(
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addMethod(
                MethodSpec.methodBuilder("items")
                    .addModifiers(Modifier.STATIC)
                    .returns(Object[].class)
                    .addParameter(Scope.class, "scope")
                    .addCode("return new Object[] {\n$>$L$<\n};\n", joined(items, ",\n"))
                    .build())
            .build());
    return Piece.of(CodeBlock.of("$L.items(scope)", name), LONGEST_ON_ONE_LINE);
  }

  private static Piece call(CodeBlock target, List<Piece> arguments) {
    int length = 0;
    for (Piece argument : arguments) {
      length += argument.length() + 2;
    }
    CodeBlock code =
        length <= LONGEST_ON_ONE_LINE || arguments.size() == 1
            ? CodeBlock.of("$L($L)", target, joined(arguments, ", "))
            : CodeBlock.of("$L(\n$>$>$L$<$<)", target, joined(arguments, ",\n"));
    return new Piece(code, weightOf(arguments) + 1, length + 15);
  }

  private static CodeBlock joined(List<Piece> pieces, String separator) {
    return CodeBlock.join(pieces.stream().map(Piece::code).toList(), separator);
  }

  private static int weightOf(List<Piece> pieces) {
    return pieces.stream().mapToInt(Piece::weight).sum();
  }

  private CodeBlock expression(Value.Code code, List<String> path) {
    DataType type = code.type();
    CodeBlock text = JavaNames.string(code.text().strip());
    if (type == null || new Expression(code.text()).asColumnOf(code.variables()) != null) {
      return CodeBlock.of("new $T($L)", Expression.class, text);
    }
    ExpressionClass loop = new ExpressionClass(generation, component, code, type);
    String name = className(path, "Code");
    owner.addType(loop.write(name));
    return CodeBlock.of("new $T($L, new $L($L))", Expression.class, text, name, loop.arguments());
  }

  private CodeBlock script(Value.Statements statements, List<String> path) {
    ScriptClass script = new ScriptClass(generation, component, statements);
    String name = className(path, "Script");
    owner.addType(script.write(name));
    return CodeBlock.of(
        "$T.ofStatements($L, new $L($L))",
        Expression.class,
        JavaNames.string(statements.main().text().strip()),
        name,
        script.arguments());
  }

  private String className(List<String> path, String suffix) {
    int last = path.size() - 1;
    String key = path.get(last > 0 && path.get(last).equals("value") ? last - 1 : last);
    return JavaNames.unique(JavaNames.upperCamel(key) + suffix, classNames);
  }

  private CodeBlock macros(Value.Macros macros, List<String> path) {
    CodeBlock key = JavaNames.string(String.join(".", path));
    CodeBlock java =
        macros.java().stream()
            .map(code -> CodeBlock.of(", $L", expression(code, path)))
            .collect(CodeBlock.joining(""));
    CodeBlock text = JavaNames.string(generation.shown(macros.text()));
    if (macros.type() == String.class) {
      return CodeBlock.of(
          "scope.$L($L, $L$L)", macros.editor() == Editor.SQL ? "sql" : "text", key, text, java);
    }
    if (Number.class.isAssignableFrom(macros.type())
        && (macros.min() != Long.MIN_VALUE || macros.max() != Long.MAX_VALUE)) {
      return CodeBlock.of(
          "scope.number($L, $T.class, $L, $L, $L$L)",
          key,
          macros.type(),
          text,
          literal(macros.min()),
          literal(macros.max()),
          java);
    }
    return CodeBlock.of("scope.value($L, $T.class, $L$L)", key, macros.type(), text, java);
  }

  private CodeBlock literal(Object value) {
    if (value instanceof String text) {
      return JavaNames.string(generation.shown(text));
    }
    if (value instanceof Secret secret) {
      return CodeBlock.of(
          "scope.value($S, $T.class, $S)",
          "secret",
          Secret.class,
          Template.escape(generation.shown(secret.reveal())));
    }
    if (value instanceof Enum<?> constant) {
      return CodeBlock.of("$T.$L", constant.getDeclaringClass(), constant.name());
    }
    if (value instanceof Charset charset) {
      return CodeBlock.of("$T.forName($S)", Charset.class, charset.name());
    }
    if (value instanceof DataType type) {
      return JavaNames.dataType(type);
    }
    if (value instanceof Long number) {
      return number == Long.MAX_VALUE
          ? CodeBlock.of("Long.MAX_VALUE")
          : CodeBlock.of("$LL", number.toString());
    }
    return value instanceof Double number && !Double.isFinite(number)
        ? CodeBlock.of("Double.valueOf($S)", number.toString())
        : CodeBlock.of("$L", value.toString());
  }

  private static List<String> extended(List<String> path, String key) {
    List<String> longer = new ArrayList<>(path);
    longer.add(key);
    return longer;
  }
}
