package io.millrace.compiler.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.runtime.job.TalendDates;

/** How a job's Java sees the values of columns and parameters. */
record Dialect(boolean talend) {
  private boolean converts(DataType type) {
    return talend && TalendDates.converts(type.kind());
  }

  TypeName typeOf(DataType type) {
    return converts(type) ? ClassName.get(java.util.Date.class) : JavaNames.valueType(type);
  }

  /** The type of a column that code assigns: in Talend, a primitive where it may not be null. */
  TypeName typeOf(Column column) {
    TypeName type = typeOf(column.type());
    return talend && column.required() && type.isBoxedPrimitive() ? type.unbox() : type;
  }

  /** Returns code that gives a column's value as the job's Java sees it. */
  String toJava(DataType type, String value) {
    return converts(type) ? TalendDates.class.getName() + ".toDate(" + value + ")" : value;
  }

  /** Returns code that gives what the job's Java made as a column takes it. */
  CodeBlock toColumn(DataType type, String value) {
    return converts(type)
        ? CodeBlock.of(
            "$T.toColumn($L, $T.$L)", TalendDates.class, value, Kind.class, type.kind().name())
        : CodeBlock.of("$L", value);
  }

  /** Any number will do for a numeric column: whether it fits is known only row by row. */
  Class<?> resultType(DataType type) {
    if (type.kind().isNumber()) {
      return Number.class;
    }
    if (converts(type)) {
      return Object.class;
    }
    return type.kind() == Kind.STRING ? CharSequence.class : type.kind().javaClass();
  }
}
