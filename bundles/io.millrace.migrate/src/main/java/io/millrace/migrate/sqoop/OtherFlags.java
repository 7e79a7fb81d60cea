package io.millrace.migrate.sqoop;

import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sqoop's flags that make no difference here, and those that are refused. */
final class OtherFlags {
  /** They tune MapReduce or the generated class, or ask for what Millrace always does. */
  private static final Set<String> IDLE =
      words(
          "verbose debug direct batch validate autoreset-to-one-mapper relaxed-isolation"
              + " skip-dist-cache throw-on-error delete-compile-dir");

  private static final Set<String> IDLE_WITH_VALUE =
      words(
          "fetch-size split-limit direct-split-size inline-lob-limit outdir bindir package-name"
              + " class-name hadoop-home hadoop-mapred-home hive-home mapreduce-job-name"
              + " temporary-rootdir connection-manager jt files archives map-column-hive"
              + " metadata-transaction-isolation-level parquet-configurator-implementation");

  /** Patterns of names, and what to do instead. */
  private static final List<Map.Entry<String, String>> REFUSED =
      List.of(
          Map.entry(
              "external-table-dir|hs2-.*",
              "save the job with --emit and edit its SparkOutput, or import to --target-dir and declare an external Hive table over it"),
          Map.entry(".*hcatalog-.*", "use --target-dir or --export-dir with the table's directory"),
          Map.entry("accumulo-.*", "Millrace does not write to Accumulo"),
          Map.entry("as-sequencefile|as-binaryfile", "use --as-avrodatafile or --as-parquetfile"),
          Map.entry("call", "save the job with --emit, and put a JdbcRowOutput in it"),
          Map.entry("jar-file", "no generated class is used; remove it"),
          Map.entry(
              "validator|validation-.*", "a run that succeeds has written every row that it read"),
          Map.entry("meta-.*", "saved jobs lie in ~/.millrace/sqoop, or in SQOOP_JOBS"),
          Map.entry("hbase-null-incremental-mode", "a null always deletes its cell"),
          Map.entry(
              "oracle-escaping-disabled|escape-mapping-column-names", "names are always quoted"));

  private OtherFlags() {}

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }

  static boolean isIdle(String name) {
    return IDLE.contains(name) || takesValue(name);
  }

  static boolean takesValue(String name) {
    return IDLE_WITH_VALUE.contains(name);
  }

  /** Says why a flag that is neither idle nor one of the tool's is refused. */
  static Untranslatable refusal(String name, Tool tool) {
    String flag = "--" + name;
    for (Map.Entry<String, String> refused : REFUSED) {
      if (name.matches(refused.getKey()) && Flag.named(name) == null) {
        return new Untranslatable(flag + " is not supported: " + refused.getValue());
      }
    }
    if (Flag.named(name) != null) {
      return new Untranslatable(flag + " is not a flag of sqoop " + tool);
    }
    String nearest = Names.nearest(flag, Flag.of(tool).stream().map(Flag::toString).toList());
    return new Untranslatable(
        "unknown flag "
            + flag
            + (nearest == null
                ? "; see millrace sqoop help " + tool
                : "; did you mean " + nearest + "?"));
  }
}
