package io.millrace.api.settings;

/** What a setting holds, where its Java type does not say enough. */
public enum Editor {
  DEFAULT,
  /** A file or glob. */
  PATH,
  /** Text of several lines. */
  TEXT,
  /** An {@code Expression} that holds Java statements, as a part of a {@code Script}. */
  STATEMENTS,
  /** A list of what Java's {@code import} takes. They serve all of the job's Java. */
  IMPORTS,
  /** A jar that the job's Java is compiled, run and exported with, from the project's folder. */
  JAR,
  /** The name of another job of the project, or a list of them. */
  JOB,
  /** SQL, in which a macro must expand to a plain identifier or number. */
  SQL,
  /** A URL, which counts as a secret in the job file if it spells out a password. */
  URL,
  /** A map of driver properties, of which those named like a password count as secrets. */
  PROPERTIES,
  /** The name of a table of the sibling {@code connection}. */
  TABLE,
  /** The name of an input column, or a list of them. */
  COLUMN,
  /** The name of a variable of the expressions, such as a lookup's, or a list of them. */
  VARIABLE,
  /** A list of rows, each a list of cells in the order of the sibling {@code schema}. */
  ROWS,
  /** A map from input columns to the paths of their parents in a document. */
  PARENT_PATHS,
  /** A map whose keys are lookup links, {@code ID} or {@code ID.OUTPUT}. */
  LOOKUPS
}
