package io.millrace.compiler.ecj;

import io.millrace.api.Pure;
import io.millrace.compiler.generate.GeneratedSource;
import io.millrace.runtime.job.ContextProperties;
import io.millrace.runtime.job.Cursor;
import io.millrace.runtime.job.GlobalMap;
import io.millrace.runtime.job.TalendDates;
import io.millrace.runtime.job.Variable;
import java.util.List;
import java.util.Set;
import org.eclipse.jdt.internal.compiler.lookup.AnnotationBinding;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeIds;

/** Tells which calls and fields are known to be safe on many threads and in any order. */
final class Purity {
  private static final List<String> PURE_PACKAGES =
      List.of(
          "java.math.",
          "java.time.",
          "java.util.regex.",
          "java.util.stream.",
          "java.util.function.",
          "java.nio.charset.",
          "java.util.Base64",
          "java.text.Normalizer");

  private static final Set<String> VALUE_CLASSES =
      Set.of(
          "java.lang.String",
          "java.lang.CharSequence",
          "java.lang.Character",
          "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double",
          "java.lang.Number",
          "java.lang.Math",
          "java.lang.StrictMath",
          "java.lang.Enum",
          "java.lang.Comparable",
          "java.util.Objects",
          "java.util.Optional",
          "java.util.UUID",
          "java.util.Locale",
          "java.util.HexFormat",
          "java.util.Currency",
          "java.util.Comparator",
          "java.net.URLEncoder",
          "java.net.URLDecoder",
          "java.net.URI");

  /** These can change, which is harmless for one that the expression made itself. */
  private static final Set<String> LOCAL_CLASSES =
      Set.of(
          "java.lang.Object",
          "java.lang.StringBuilder",
          "java.lang.AbstractStringBuilder",
          "java.util.StringJoiner",
          "java.text.SimpleDateFormat",
          "java.text.DateFormat",
          "java.text.DecimalFormat",
          "java.text.NumberFormat",
          "java.text.Format");

  /** In Talend's Java this may be a parameter's own, so it is treated as a collection is. */
  private static final String DATE = "java.util.Date";

  /** These may be a row's own document, which other threads can see. */
  private static final Set<String> COLLECTIONS =
      Set.of(
          "java.util.Map",
          "java.util.Map.Entry",
          "java.util.List",
          "java.util.Set",
          "java.util.Collection",
          "java.util.Arrays");

  private static final List<String> CHANGING_METHODS =
      List.of(
          "add", "put", "set", "remove", "retain", "replace", "clear", "compute", "merge", "sort",
          "fill");

  /** What generated code calls in the name of the job's Java, and what reads shared values. */
  private static final Set<String> READING_METHODS =
      Set.of(
          Variable.class.getName() + ".get",
          TalendDates.class.getName() + ".toDate",
          ContextProperties.class.getName() + ".containsKey",
          GlobalMap.class.getName() + ".get",
          GlobalMap.class.getName() + ".containsKey");

  private Purity() {}

  static boolean isPure(MethodBinding method) {
    String owner = nameOf(method.declaringClass);
    if (READING_METHODS.contains(owner + "." + new String(method.selector))
        || owner.startsWith(Cursor.class.getName())
        || owner.startsWith(GeneratedSource.PACKAGE + ".")
        || method.declaringClass.findSuperTypeOriginatingFrom(TypeIds.T_JavaLangThrowable, true)
            != null) {
      return true;
    }
    if (COLLECTIONS.contains(owner) || owner.equals(DATE)) {
      String name = new String(method.selector);
      return CHANGING_METHODS.stream().noneMatch(name::startsWith);
    }
    return isValue(owner)
        || LOCAL_CLASSES.contains(owner)
        || isMarked(method.original().getAnnotations())
        || isMarked(method.declaringClass.erasure().getAnnotations());
  }

  static boolean isPure(FieldBinding field) {
    return !field.isStatic()
        || (field.isFinal()
            && (field.type.isBaseType()
                || field.type.isEnum()
                || (isValue(nameOf(field.type)) && !hasState(nameOf(field.type)))
                || isMarked(field.declaringClass.getAnnotations())));
  }

  /**
   * Whether code may take an object that others have too, as from {@code globalMap}, for this type.
   * A change of any other would pass for that of an object which the code has made itself.
   */
  static boolean isSafeToShare(TypeBinding type) {
    if (type.isArrayType()) {
      return type.leafComponentType().id == TypeIds.T_byte;
    }
    String name = nameOf(type);
    return type.isBaseType()
        || type.isEnum()
        || type.id == TypeIds.T_JavaLangObject
        || name.equals(DATE)
        || COLLECTIONS.contains(name)
        || (isValue(name) && !hasState(name))
        || (type.erasure() instanceof ReferenceBinding own && isMarked(own.getAnnotations()));
  }

  /** Harmless where an expression makes its own, but not in a field that threads share. */
  private static boolean hasState(String name) {
    return name.equals("java.util.regex.Matcher")
        || (name.startsWith("java.nio.charset.") && name.endsWith("coder"));
  }

  private static boolean isValue(String name) {
    return VALUE_CLASSES.contains(name) || PURE_PACKAGES.stream().anyMatch(name::startsWith);
  }

  private static boolean isMarked(AnnotationBinding[] annotations) {
    for (AnnotationBinding annotation : annotations) {
      if (annotation != null
          && nameOf(annotation.getAnnotationType()).equals(Pure.class.getName())) {
        return true;
      }
    }
    return false;
  }

  static String nameOf(TypeBinding type) {
    return new String(type.erasure().qualifiedPackageName())
        + "."
        + new String(type.erasure().qualifiedSourceName());
  }
}
