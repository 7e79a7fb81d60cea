package io.millrace.studio.forms.assist;

import static java.util.stream.Collectors.joining;

import io.millrace.api.data.Kind;
import io.millrace.model.project.Project;
import io.millrace.runtime.functions.Functions;
import io.millrace.studio.Studio;
import io.millrace.studio.text.TextFiles;
import io.millrace.studio.ui.LatestWork;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions that an expression may call: the built-in ones, and the project's routines. */
public final class Callables {
  private static final List<Class<?>> JDK =
      List.of(Math.class, BigDecimal.class, LocalDate.class, LocalDateTime.class, String.class);
  private static final Pattern ROUTINE =
      Pattern.compile("public\\s+static\\s+([\\w.<>\\[\\], ?]+?)\\s+(\\w+)\\s*\\(([^)]*)\\)");
  private static final LatestWork READING = new LatestWork(300);
  private static List<Proposal> builtIn = List.of();
  private static List<Proposal> routines = List.of();

  private Callables() {}

  /** Reads the functions in the background, for the open project. */
  public static void load() {
    Project project = Studio.project();
    READING.submit(
        () -> List.of(readBuiltIn(), project == null ? List.<Proposal>of() : readRoutines(project)),
        read -> {
          builtIn = read.get(0);
          routines = read.get(1);
        });
  }

  static List<Proposal> builtIn() {
    return builtIn;
  }

  static List<Proposal> routines() {
    return routines;
  }

  static List<Proposal> methodsOf(Class<?> type) {
    return methods(type, false, "");
  }

  /** The methods of what a call of this name gives, going by its name alone; else a text's. */
  static List<Proposal> methodsOfResult(String called) {
    List<Class<?>> types = Stream.of(Kind.values()).<Class<?>>map(Kind::javaClass).toList();
    return Stream.concat(Functions.CLASSES.stream(), types.stream())
        .flatMap(type -> Stream.of(type.getMethods()))
        .filter(method -> method.getName().equals(called) && method.getReturnType() != Object.class)
        .map(Method::getReturnType)
        .filter(types::contains)
        .findFirst()
        .map(Callables::methodsOf)
        .orElseGet(() -> methodsOf(String.class));
  }

  private static List<Proposal> readBuiltIn() {
    List<Proposal> all = new ArrayList<>();
    for (Functions.Function function : Functions.all()) {
      all.add(
          new Proposal(
              function.name() + "()",
              function.signature(),
              function.returns(),
              function.help() + "\n\n" + function.example() + " gives " + function.result(),
              function.signature().endsWith("()") ? 0 : 1));
    }
    JDK.forEach(type -> all.addAll(methods(type, true, type.getSimpleName() + ".")));
    return all;
  }

  private static List<Proposal> readRoutines(Project project) {
    List<Proposal> all = new ArrayList<>();
    for (Path file : project.routines()) {
      String owner = file.getFileName().toString().replace(".java", ".");
      try {
        ROUTINE
            .matcher(TextFiles.read(file))
            .results()
            .forEach(
                found -> all.add(call(owner + found.group(2), found.group(3), found.group(1))));
      } catch (IOException unreadable) {
        all.add(Proposal.of(owner, "cannot be read"));
      }
    }
    return all;
  }

  private static List<Proposal> methods(Class<?> type, boolean statics, String prefix) {
    return Stream.of(type.getMethods())
        .filter(method -> Modifier.isStatic(method.getModifiers()) == statics && !method.isBridge())
        .filter(method -> method.getReturnType() != void.class)
        .map(
            method ->
                call(
                    prefix + method.getName(),
                    Stream.of(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(joining(", ")),
                    method.getReturnType().getSimpleName()))
        .sorted(Comparator.comparing(Proposal::label))
        .toList();
  }

  private static Proposal call(String name, String parameters, String result) {
    return new Proposal(
        name + "()",
        name + "(" + parameters.replaceAll("\\s+", " ") + ")",
        result,
        null,
        parameters.isBlank() ? 0 : 1);
  }
}
