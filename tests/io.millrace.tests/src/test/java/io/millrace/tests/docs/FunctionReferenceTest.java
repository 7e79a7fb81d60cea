package io.millrace.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.runtime.functions.Functions;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the built-in functions to their descriptions, and the manual's table to both. */
class FunctionReferenceTest {
  private static final Path PAGE = Installed.ROOT.resolve("docs/expressions.md");
  private static final String MARK =
      "<!-- The rest is generated from the functions' declarations. -->\n";

  @TempDir Path folder;

  @Test
  void thePageListsEveryFunction() throws IOException {
    StringBuilder tables = new StringBuilder();
    String group = "";
    for (Functions.Function function : Functions.all()) {
      if (!function.group().equals(group)) {
        group = function.group();
        tables.append(
            "\n### "
                + group
                + " functions\n\n| Function | Type | Gives | Example |\n|---|---|---|---|\n");
      }
      tables.append(
          "| `%s` | %s | %s | `%s` is `%s` |\n"
              .formatted(
                  function.signature(),
                  function.returns(),
                  function.help(),
                  function.example(),
                  function.result()));
    }
    String page = Files.readString(PAGE);
    String expected = page.substring(0, page.indexOf(MARK)) + MARK + tables;
    if (System.getProperty("docs.write") != null) {
      Files.writeString(PAGE, expected);
    }
    assertThat(Files.readString(PAGE)).as("run this test with -Ddocs.write").isEqualTo(expected);
  }

  @Test
  void everyExampleGivesItsResultInAJobAndOnAllThreads() {
    StringBuilder job =
        new StringBuilder(
            "components:\n  one: {type: Loop, end: 1}\n  show: {type: LogRow, from: all, format: json}\n");
    job.append(
        "  all:\n    type: Map\n    from: one\n    outputs:\n      main:\n        columns:\n");
    Map<String, Object> expected = new LinkedHashMap<>();
    for (Functions.Function function : Functions.all()) {
      String column = function.name() + expected.size();
      job.append(
          "          %s: {type: string, value: 'toText(%s)'}\n"
              .formatted(column, function.example().replace("'", "''")));
      expected.put(column, function.result().equals("null") ? null : function.result());
    }
    Result result = new Workspace(folder).run(job.toString()).succeeds();
    assertThat(result.printedRows()).containsExactly(expected);
    assertThat(result.err()).doesNotContain("one thread");
  }

  private static List<Method> methods() {
    return Functions.CLASSES.stream()
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .toList();
  }

  @Test
  void nullsGiveNullOrFalse() throws ReflectiveOperationException {
    assertThat(methods()).hasSameSizeAs(Functions.all());
    for (Method method : methods()) {
      List<Object> arguments = new ArrayList<>();
      for (java.lang.reflect.Parameter parameter : method.getParameters()) {
        Class<?> type = parameter.getType();
        arguments.add(
            type.isArray()
                ? new Object[] {null}
                : type.isPrimitive()
                    ? java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(type, 1), 0)
                    : parameter.getAnnotatedType().getAnnotations().length > 0 ? null : "x");
      }
      Object expected =
          switch (method.getName()) {
            case "isNull", "isEmpty", "isBlank", "same", "in" -> true;
            case "concat", "join" -> "";
            default -> method.getReturnType() == boolean.class ? false : null;
          };
      assertThat(method.invoke(null, arguments.toArray())).as(method.getName()).isEqualTo(expected);
    }
  }

  /** A method of a class around an expression would hide every function of its name. */
  @Test
  void noGeneratedClassHidesAFunction() {
    Set<String> taken = new HashSet<>(Set.of("main", "emit", "items"));
    for (Class<?> type :
        List.of(
            io.millrace.runtime.job.Job.class,
            io.millrace.runtime.job.Step.class,
            Object.class,
            Expression.Code.class,
            Script.Code.class)) {
      Stream.of(type.getDeclaredMethods()).map(Method::getName).forEach(taken::add);
    }
    assertThat(methods()).extracting(Method::getName).doesNotContainAnyElementsOf(taken);
  }
}
