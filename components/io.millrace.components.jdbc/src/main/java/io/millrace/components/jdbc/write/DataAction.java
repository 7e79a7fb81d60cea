package io.millrace.components.jdbc.write;

/** What a row does to its table: the {@code actionOnData} setting. */
public enum DataAction {
  INSERT,
  UPDATE,
  UPSERT,
  INSERT_IF_NOT_EXISTS,
  DELETE;

  public boolean needsKey() {
    return this != INSERT;
  }

  public boolean inserts() {
    return this != UPDATE && this != DELETE;
  }
}
