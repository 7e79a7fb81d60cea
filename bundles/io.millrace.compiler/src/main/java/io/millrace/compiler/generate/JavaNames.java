package io.millrace.compiler.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Java's spelling of what a job names or states. */
final class JavaNames {
  /** A constant may take 65,535 bytes in a class file, and a character up to three. */
  private static final int LONGEST_CONSTANT = 20_000;

  private static final int LONGEST_NAME = 40;

  private JavaNames() {}

  /** {@code big-orders} gives {@code BigOrders}. Only ASCII is kept: it may name a file. */
  static String upperCamel(String name) {
    StringBuilder camel = new StringBuilder();
    boolean startOfWord = true;
    for (int at = 0; at < name.length(); at++) {
      char next = name.charAt(at);
      boolean kept = next < 128 && Character.isLetterOrDigit(next);
      if (kept && camel.length() < LONGEST_NAME) {
        camel.append(startOfWord ? Character.toUpperCase(next) : next);
      }
      startOfWord = !kept;
    }
    return camel.length() == 0 || Character.isDigit(camel.charAt(0))
        ? "N" + camel
        : camel.toString();
  }

  static String lowerCamel(String name) {
    String upper = upperCamel(name);
    return Character.toLowerCase(upper.charAt(0)) + upper.substring(1);
  }

  /** Takes the name, or the first free one with a number after it. Letter case does not count. */
  static String unique(String name, Set<String> taken) {
    String free = name;
    for (int number = 2; !taken.add(free.toLowerCase(Locale.ROOT)); number++) {
      free = name + number;
    }
    return free;
  }

  /** Makes text safe inside a comment, where even a Unicode escape would be read as Java. */
  static String comment(String text) {
    StringBuilder safe = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      safe.append(
          next == '\\' ? '/' : Character.isISOControl(next) || isSeparator(next) ? ' ' : next);
    }
    return safe.toString().strip().replace("*/", "* /");
  }

  static CodeBlock string(@Nullable String text) {
    if (text == null || text.length() <= LONGEST_CONSTANT) {
      return text == null ? CodeBlock.of("null") : constant(text);
    }
    CodeBlock.Builder joined = CodeBlock.builder().add("String.join(\"\"");
    for (int start = 0; start < text.length(); start += LONGEST_CONSTANT) {
      int end = Math.min(text.length(), start + LONGEST_CONSTANT);
      joined.add(",\n$L", constant(text.substring(start, end)));
    }
    return joined.add(")").build();
  }

  /** JavaPoet does not escape Unicode's line and paragraph separators, and ends its line there. */
  private static CodeBlock constant(String text) {
    CodeBlock.Builder sum = CodeBlock.builder();
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      if (isSeparator(text.charAt(at))) {
        sum.add("$S + (char) $L + ", text.substring(start, at), (int) text.charAt(at));
        start = at + 1;
      }
    }
    return sum.add("$S", text.substring(start)).build();
  }

  private static boolean isSeparator(char character) {
    int type = Character.getType(character);
    return type == Character.LINE_SEPARATOR || type == Character.PARAGRAPH_SEPARATOR;
  }

  static CodeBlock dataType(DataType type) {
    if (type.size() == 0) {
      return CodeBlock.of("$T.$L", DataType.class, type.kind().name());
    }
    return type.kind() == Kind.STRING
        ? CodeBlock.of("$T.string($L)", DataType.class, type.size())
        : CodeBlock.of("$T.decimal($L, $L)", DataType.class, type.size(), type.scale());
  }

  /** The class in which an expression sees a column or parameter. */
  static TypeName valueType(DataType type) {
    return type.kind() == Kind.DOCUMENT
        ? ParameterizedTypeName.get(Map.class, String.class, Object.class)
        : TypeName.get(type.kind().javaClass());
  }
}
