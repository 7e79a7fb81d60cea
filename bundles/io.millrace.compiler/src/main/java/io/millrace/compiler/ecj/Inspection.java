package io.millrace.compiler.ecj;

import io.millrace.compiler.generate.Findings;
import io.millrace.compiler.generate.GeneratedSource;
import io.millrace.model.Problem;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.eclipse.jdt.internal.compiler.ASTVisitor;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.CastExpression;
import org.eclipse.jdt.internal.compiler.ast.EqualExpression;
import org.eclipse.jdt.internal.compiler.ast.FieldReference;
import org.eclipse.jdt.internal.compiler.ast.InstanceOfExpression;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.ast.OperatorIds;
import org.eclipse.jdt.internal.compiler.ast.QualifiedNameReference;
import org.eclipse.jdt.internal.compiler.ast.ReferenceExpression;
import org.eclipse.jdt.internal.compiler.ast.SingleNameReference;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeIds;
import org.jspecify.annotations.Nullable;

/**
 * Looks through a job's expressions for what compiles but is wrong, or must not run in parallel.
 */
final class Inspection extends ASTVisitor {
  /** Calls that the user wrote in other words. */
  private static final Map<String, String> SPOKEN =
      Map.of("Variable.assign", "an assignment to context", "GlobalMap.put", "globalMap.put");

  private final GeneratedSource source;
  private final List<Problem> problems;
  private final Findings findings;
  private final boolean talend;

  Inspection(GeneratedSource source, boolean talend, List<Problem> problems, Findings findings) {
    this.source = source;
    this.problems = problems;
    this.findings = findings;
    this.talend = talend;
  }

  @Override
  public boolean visit(EqualExpression comparison, BlockScope scope) {
    GeneratedSource.Span span = source.expressionAt(comparison.sourceStart);
    TypeBinding left = comparison.left.resolvedType;
    if (span != null && hasIdentity(left) && hasIdentity(comparison.right.resolvedType)) {
      boolean equal =
          (comparison.bits & ASTNode.OperatorMASK) >> ASTNode.OperatorSHIFT
              == OperatorIds.EQUAL_EQUAL;
      if (talend) {
        compareByValue(comparison, span, equal);
        return true;
      }
      String fix =
          !left.isCompatibleWith(comparison.right.resolvedType)
                  || !Purity.nameOf(left).equals(BigDecimal.class.getName())
              ? (equal ? "" : "!") + "Objects.equals(a, b)"
              : "a.compareTo(b) " + (equal ? "==" : "!=") + " 0";
      problems.add(
          new Problem(
              span.positionOf(comparison.sourceStart),
              span.component(),
              "'"
                  + (equal ? "==" : "!=")
                  + "' does not compare the values of two "
                  + new String(left.shortReadableName())
                  + " objects; write "
                  + fix));
    }
    return true;
  }

  /** Text and numbers do not keep their identity in a column, as they may in a Talend row. */
  private void compareByValue(
      EqualExpression comparison, GeneratedSource.Span span, boolean equal) {
    TypeBinding type = comparison.left.resolvedType;
    if (type.id == TypeIds.T_JavaLangString || type.isBoxedPrimitiveType()) {
      findings
          .comparisons()
          .add(
              new Findings.Comparison(
                  source.expressions().indexOf(span),
                  comparison.left.sourceStart - span.start(),
                  comparison.left.sourceEnd + 1 - span.start(),
                  comparison.right.sourceStart - span.start(),
                  comparison.right.sourceEnd + 1 - span.start(),
                  equal));
    }
  }

  private static boolean hasIdentity(@Nullable TypeBinding type) {
    return type != null
        && !type.isBaseType()
        && !type.isEnum()
        && type.id != TypeIds.T_JavaLangBoolean
        && type.id != TypeIds.T_JavaLangClass;
  }

  @Override
  public boolean visit(MessageSend call, BlockScope scope) {
    checkEquals(call, scope);
    check(call, call.binding);
    return true;
  }

  /** An Integer never equals a Long, so the fix for {@code ==} must not lead to another trap. */
  private void checkEquals(MessageSend call, BlockScope scope) {
    GeneratedSource.Span span = source.expressionAt(call.sourceStart);
    if (span == null
        || talend
        || call.arguments == null
        || !new String(call.selector).equals("equals")
        || call.binding == null
        || !call.binding.isValidBinding()) {
      return;
    }
    TypeBinding first =
        call.arguments.length == 2 ? call.arguments[0].resolvedType : call.receiver.resolvedType;
    TypeBinding second = call.arguments[call.arguments.length - 1].resolvedType;
    if (first == null
        || second == null
        || !Purity.nameOf(call.binding.declaringClass).startsWith("java.")) {
      return;
    }
    TypeBinding one = first.isPrimitiveType() ? scope.boxing(first) : first;
    TypeBinding other = second.isPrimitiveType() ? scope.boxing(second) : second;
    if (one.isClass()
        && other.isClass()
        && !one.erasure().isCompatibleWith(other.erasure())
        && !other.erasure().isCompatibleWith(one.erasure())) {
      problems.add(
          new Problem(
              span.positionOf(call.sourceStart),
              span.component(),
              "equals is never true between "
                  + new String(one.shortReadableName())
                  + " and "
                  + new String(other.shortReadableName())
                  + "; convert one to the other's type"));
    }
  }

  @Override
  public boolean visit(AllocationExpression call, BlockScope scope) {
    check(call, call.binding);
    return true;
  }

  @Override
  public boolean visit(ReferenceExpression call, BlockScope scope) {
    check(call, call.binding);
    return true;
  }

  @Override
  public boolean visit(FieldReference field, BlockScope scope) {
    check(field, field.binding);
    return true;
  }

  @Override
  public boolean visit(QualifiedNameReference name, BlockScope scope) {
    check(name, name.binding);
    return true;
  }

  @Override
  public boolean visit(SingleNameReference name, BlockScope scope) {
    check(name, name.binding);
    return true;
  }

  @Override
  public boolean visit(CastExpression cast, BlockScope scope) {
    checkShared(cast, cast.resolvedType);
    return true;
  }

  @Override
  public boolean visit(InstanceOfExpression test, BlockScope scope) {
    checkShared(test, test.type == null ? null : test.type.resolvedType);
    return true;
  }

  private void checkShared(ASTNode node, @Nullable TypeBinding type) {
    GeneratedSource.Span span = source.expressionAt(node.sourceStart);
    String component = span == null ? null : span.component();
    if (component != null && type != null && type.isValidBinding() && !Purity.isSafeToShare(type)) {
      findings
          .impureCalls()
          .putIfAbsent(component, "a shared " + new String(type.erasure().shortReadableName()));
    }
  }

  private void check(ASTNode node, @Nullable Binding used) {
    GeneratedSource.Span span = source.expressionAt(node.sourceStart);
    String component = span == null ? null : span.component();
    if (component == null || used == null || !used.isValidBinding()) {
      return;
    }
    if (used instanceof MethodBinding method
        && method.declaringClass != null
        && !Purity.isPure(method)) {
      String owner = new String(method.declaringClass.sourceName());
      String call =
          method.isConstructor() ? "new " + owner : owner + "." + new String(method.selector);
      findings.impureCalls().putIfAbsent(component, SPOKEN.getOrDefault(call, call));
    } else if (used instanceof FieldBinding field && !Purity.isPure(field)) {
      findings
          .impureCalls()
          .putIfAbsent(
              component,
              new String(field.declaringClass.sourceName()) + "." + new String(field.name));
    }
  }
}
