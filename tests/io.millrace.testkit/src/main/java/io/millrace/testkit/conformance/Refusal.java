package io.millrace.testkit.conformance;

/**
 * A row that a sink must reject. It comes second of three, of which the first has the key {@code
 * a}.
 *
 * @param type the type of the rows' one column beside the key
 * @param good that column's value in the other rows
 * @param settings what the sink needs further, such as {@code encoding: US-ASCII}; may be empty
 */
public record Refusal(String type, String good, String key, String bad, String settings) {
  public static Refusal ofValue(String type, String good, String bad) {
    return new Refusal(type, good, "b", bad, "");
  }

  public static Refusal ofDuplicateKey() {
    return new Refusal("int", "1", "a", "2", "");
  }

  public Refusal with(String sinkSettings) {
    return new Refusal(type, good, key, bad, sinkSettings);
  }
}
