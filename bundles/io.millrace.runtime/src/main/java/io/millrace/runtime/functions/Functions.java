package io.millrace.runtime.functions;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The functions that a job's Java may call by their bare names. */
public final class Functions {
  public static final List<Class<?>> CLASSES =
      List.of(NullFunctions.class, TextFunctions.class, NumberFunctions.class, DateFunctions.class);

  /**
   * One function.
   *
   * @param group the kind of value that it is for, such as {@code Text}
   * @param signature its name and parameters, such as {@code left(text, count)}
   * @param returns the simple name of the Java type that it gives
   * @param example a call, which gives {@code result}
   */
  public record Function(
      String group,
      String name,
      String signature,
      String returns,
      String help,
      String example,
      String result) {}

  private Functions() {}

  /** All of them, by group and name. */
  public static List<Function> all() {
    List<Function> all = new ArrayList<>();
    for (Class<?> type : CLASSES) {
      Arrays.stream(type.getDeclaredMethods())
          .filter(method -> method.isAnnotationPresent(Described.class))
          .map(Functions::describe)
          .sorted(Comparator.comparing(Function::name).thenComparing(Function::signature))
          .forEach(all::add);
    }
    return all;
  }

  private static Function describe(Method method) {
    Described described = method.getAnnotation(Described.class);
    return new Function(
        method.getDeclaringClass().getSimpleName().replace("Functions", ""),
        method.getName(),
        method.getName() + "(" + described.of() + ")",
        method.getGenericReturnType() instanceof Class<?> plain
            ? plain.getSimpleName()
            : "as given",
        described.help(),
        method.getName() + "(" + described.example() + ")",
        described.gives());
  }
}
