package io.millrace.model.yaml;

/** One key of a mapping, with its value. */
public record Pair(Scalar key, Node value) {
  public String name() {
    return key.text();
  }

  /** Whether a colon follows the key. In braces, what follows a stray comma has none. */
  public boolean hasColon() {
    SourceText source = key.span().source();
    return source.text().startsWith(":", source.nextToken(key.span().end()));
  }
}
