package io.millrace.compiler.generate;

import io.millrace.compiler.ecj.Routine;
import io.millrace.model.plan.JavaSetup;
import io.millrace.runtime.functions.Functions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The imports that a job's own Java needs, beside those of the code around it. */
final class Imports {
  /** What Talend's generated classes import, and its users therefore name without a package. */
  private static final List<String> TALEND =
      List.of(
          "java.io.ByteArrayInputStream",
          "java.io.ByteArrayOutputStream",
          "java.io.IOException",
          "java.text.ParseException",
          "java.text.SimpleDateFormat",
          "java.util.Date",
          "java.util.List",
          "routines.DataOperation",
          "routines.JsonTree",
          "routines.Mathematical",
          "routines.Numeric",
          "routines.Relational",
          "routines.StringHandling",
          "routines.TalendDataGenerator",
          "routines.TalendDate",
          "routines.TalendString");

  private final JavaSetup setup;
  private final List<Routine> routines;
  private final Set<String> mentioned = new HashSet<>();

  Imports(JavaSetup setup, List<Routine> routines) {
    this.setup = setup;
    this.routines = routines;
  }

  /** Notes a word of the job's Java. */
  void mention(String word) {
    mentioned.add(word);
  }

  boolean isMentioned(String word) {
    return mentioned.contains(word);
  }

  /** In the job's Java, these names must mean the JDK's class or the user's, not one of ours. */
  String[] reservedNames() {
    Set<String> names = statedNames();
    names.addAll(List.of("Map", "Date", "Duration", "Period", "Optional", "Random"));
    routines.forEach(routine -> names.add(simpleName(routine.qualifiedName())));
    return names.toArray(new String[0]);
  }

  private Set<String> statedNames() {
    Set<String> names = new TreeSet<>();
    for (JavaSetup.Import stated : setup.imports()) {
      if (!stated.name().endsWith("*")) {
        names.add(simpleName(stated.name()));
      }
    }
    return names;
  }

  /** Those that the job does not state. Only the routines that it names are compiled with it. */
  List<String> implied() {
    List<String> names = new ArrayList<>();
    Generation.IMPORTED.forEach(name -> names.add(name + ".*"));
    Functions.CLASSES.forEach(type -> names.add("static " + type.getName() + ".*"));
    Set<String> taken = statedNames();
    for (Routine routine : routines) {
      String name = simpleName(routine.qualifiedName());
      if (mentioned.contains(name) && !taken.contains(name) && routine.isPublic()) {
        names.add(routine.qualifiedName());
      }
    }
    for (String type : setup.talend() ? TALEND : List.<String>of()) {
      if (mentioned.contains(simpleName(type)) && !taken.contains(simpleName(type))) {
        names.add(type);
      }
    }
    return names;
  }

  private static String simpleName(String qualifiedName) {
    return qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
  }
}
