package io.millrace.components.spark;

import java.util.Map;

/**
 * What a table's format can do.
 *
 * @param name the format, or the SerDe of a table that is Hive's
 * @param external whether dropping it leaves its files
 */
record Storage(String name, boolean external) {

  static Storage of(Map<String, String> details) {
    String provider = details.getOrDefault("Provider", "");
    return new Storage(
        provider.equalsIgnoreCase("hive") ? details.getOrDefault("Serde Library", "") : provider,
        "EXTERNAL".equals(details.get("Type")));
  }

  private boolean is(String pattern) {
    return name.matches("(?i)" + pattern);
  }

  /** Text files would mix null up with empty text, and rows with line breaks. */
  boolean isText() {
    return is("csv|text|xml|.*(LazySimpleSerDe|OpenCSVSerde)");
  }

  /** Whether its rows are those of all the files in its folders. */
  boolean isFiles() {
    return isSelfContained() || (is(".*SerDe") && !is(".*(hbase|iceberg|jdbc|kafka|druid|kudu).*"));
  }

  /** Whether a table that is created like it writes and reads the same files. */
  boolean isSelfContained() {
    return is("(org\\.apache\\.spark\\..*)?(parquet|orc|json|avro)|.*(ParquetHiveSerDe|OrcSerde)");
  }

  /** Whether it has a log of its own, which makes any statement all or nothing. */
  boolean isTransactional() {
    return is("iceberg|delta|hudi|paimon");
  }

  boolean keepsOnlyMilliseconds() {
    return is("(.*\\.)?json|.*(AvroSerDe|JsonSerDe)");
  }

  /** Whether it stores days by the {@link HybridCalendar}. */
  boolean skipsDays() {
    return is("(.*\\.)?orc|.*SerDe") && !is(".*ParquetHiveSerDe");
  }
}
