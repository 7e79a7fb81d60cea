package io.millrace.model.check;

import io.millrace.api.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a check knows of the rows on a link.
 *
 * @param doubtful whether a mistake upstream may have spoilt the schema, so that what seems wrong
 *     downstream is not reported
 * @param origin the source whose columns only a run finds, if that is why there is no schema
 */
record Flow(@Nullable Schema schema, boolean doubtful, @Nullable String origin) {
  static final Flow BROKEN = new Flow(null, true, null);

  static Flow of(Schema schema) {
    return new Flow(schema, false, null);
  }

  /** The end of a message about reading columns that only a run finds. */
  static String needsSchema(String origin) {
    return "the columns of '" + origin + "' are known only at run time; give it a 'schema'";
  }

  Schema schemaOrEmpty() {
    return schema == null ? Schema.EMPTY : schema;
  }
}
