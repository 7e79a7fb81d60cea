package io.millrace.compiler.generate;

import io.millrace.model.Problem;
import io.millrace.model.plan.Value;
import java.util.ArrayDeque;
import java.util.Deque;

/** Pairs the brackets of a job's Java, for which the compiler would blame the code around it. */
final class Brackets {
  private record Open(char bracket, Value.Code code, int offset) {}

  private final Generation generation;
  private final String component;
  private final Deque<Open> open = new ArrayDeque<>();

  Brackets(Generation generation, String component) {
    this.generation = generation;
    this.component = component;
  }

  void take(String token, Value.Code code, int offset) {
    if (token.length() == 1 && "([{".contains(token)) {
      open.push(new Open(token.charAt(0), code, offset));
    } else if (token.length() == 1 && ")]}".contains(token)) {
      Open last = open.poll();
      if (last == null || "([{".indexOf(last.bracket()) != ")]}".indexOf(token)) {
        problem(code, offset, "this '" + token + "' closes nothing");
      }
    } else if (token.startsWith("/*") && !token.endsWith("*/")) {
      problem(code, offset, "this comment is never closed");
    }
  }

  boolean areClosed() {
    return open.isEmpty();
  }

  void end() {
    Open last = open.peek();
    if (last != null) {
      problem(last.code(), last.offset(), "this '" + last.bracket() + "' is never closed");
    }
  }

  private void problem(Value.Code code, int offset, String message) {
    generation.problem(new Problem(code.positions().apply(offset), component, message));
  }
}
