package io.millrace.components.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.DuckDb;
import io.millrace.components.formats.FormatTest;
import io.millrace.testkit.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetTest extends FormatTest {
  private static final String MANY =
      """
      SELECT i AS id, (i % 7 = 0) AS flag, (i % 300 - 150)::SMALLINT AS small,
        CASE WHEN i % 11 = 0 THEN NULL ELSE (i * 7919)::INT END AS whole,
        (i / 8)::FLOAT AS single, i / 3 AS wide,
        (i / 100 - 50)::DECIMAL(9,2) AS price, (i * 1000003)::DECIMAL(18,4) AS amount,
        ((i - 9000) * 123456789012345)::DECIMAL(38,10) AS huge,
        DATE '1950-01-01' + i::INT AS day, TIME '00:00:00.000001' + to_seconds(i) AS clock,
        TIMESTAMP '1969-12-31 23:00:00.5' + to_seconds(i) AS moment,
        md5(i::TEXT)::UUID AS token, encode('b' || i) AS raw,
        CASE WHEN i % 5 = 0 THEN NULL ELSE 'é' || (i // 1000) END AS repeated,
        CASE WHEN i < 6000 THEN NULL WHEN i < 14000 THEN 'same' ELSE 'note ' || i END AS note
      FROM range(20000) t(i)""";

  private List<String> duck(String sql) {
    return DuckDb.run(workspace, sql);
  }

  /** The Julian 1 January of the year 1 is two days before the Gregorian one. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'org.apache.spark.version': '2.4.8' | 0001-01-01 | 1582-10-04",
        "'org.apache.spark.version': '3.5.1', 'org.apache.spark.legacyDateTime': '' | 0001-01-01 | 1582-10-04",
        "'org.apache.spark.version': '3.5.1' | 0000-12-30 | 1582-10-14",
        "'writer.date.proleptic': 'false' | 0001-01-01 | 1582-10-14"
      })
  void earlyDaysAreThoseThatTheWriterMeant(String metadata, String day, String dayOfInstant) {
    duck(
        "COPY (SELECT DATE '0001-01-01' - 2 AS early, DATE '1582-10-15' AS late,"
            + " TIMESTAMPTZ '1582-10-14 12:00:00+00' AS moment) TO '@in.parquet' (KV_METADATA {"
            + metadata
            + "})");

    assertThat(rows(read("type: FileInputParquet, path: in.parquet").succeeds()))
        .containsExactly(day + "|1582-10-15|" + dayOfInstant + "T12:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "compression snappy | snappy",
        "compression zstd, parquet_version v2 | zstd",
        "compression gzip, row_group_size 6144 | gzip",
        "compression lz4_raw, dictionary_size_limit 0, parquet_version v2 | none",
        "compression uncompressed, dictionary_size_limit 0 | snappy"
      })
  void duckDbReadsBackWhatItWroteAfterACopy(String theirs, String ours) {
    duck("COPY (" + MANY + ") TO '@in.parquet' (" + theirs + ")");

    workspace
        .env("CODEC", ours)
        .run(
            job(
                "in: {type: FileInputParquet, path: in.parquet}",
                "out: {type: FileOutputParquet, from: in, path: out.parquet, rowGroupRows: 9000, compression: '${env:CODEC}'}"))
        .succeeds();

    assertThat(duck("FROM '@out.parquet'")).hasSize(20_000).isEqualTo(duck(MANY));
    assertThat(duck("SELECT column_type FROM (DESCRIBE '@out.parquet')"))
        .isEqualTo(duck("SELECT column_type FROM (DESCRIBE '@in.parquet')"));
    assertThat(duck("SELECT count(*) FROM '@out.parquet' WHERE price < -49 OR id > 19989"))
        .containsExactly("110");
  }

  @Test
  void listsMapsAndGroupsBecomeDocuments() {
    duck(
        """
        COPY (FROM (VALUES
          (1, [1, NULL], {'a': {'b': [{'c': 'x'}, NULL]}}, MAP {'k': [1.5]}, [[1], [], NULL, [2, 3]]),
          (2, [], {'a': NULL}, MAP {}, NULL),
          (3, NULL, NULL, NULL, [])) t(id, list, struct, map, deep)) TO '@in.parquet'""");

    assertThat(rows(read("type: FileInputParquet, path: in.parquet").succeeds()))
        .containsExactly(
            "1|[1,null]|{\"a\":{\"b\":[{\"c\":\"x\"},null]}}|{\"k\":[1.5]}|[[1],[],null,[2,3]]",
            "2|[]|{\"a\":null}|{}|null",
            "3|null|null|null|[]");
  }

  @Test
  void unsignedNumbersKeepTheirValue() {
    duck(
        "COPY (SELECT 255::UTINYINT a, 65535::USMALLINT b, 4294967295::UINTEGER c,"
            + " 18446744073709551615::UBIGINT d) TO '@in.parquet'");

    assertThat(rows(read("type: FileInputParquet, path: in.parquet").succeeds()))
        .containsExactly("255|65535|4294967295|18446744073709551615");
  }

  @Test
  void valuesFitTheSchemaExactlyOrAreRejected() {
    duck(
        """
        COPY (FROM (VALUES (1, 1.50, '31/01/2026', 'a'::BLOB), (3000000000, 2.00, NULL, NULL),
          (3, 2.25, NULL, NULL), (4, 1, NULL, '\\xFF'::BLOB)) t("Order Id", price, day, text))
        TO '@in.parquet'""");

    Result result =
        read(
            "type: FileInputParquet, path: in.parquet, schema: {order_id: int, price: 'decimal(5,1)',"
                + " day: {type: date, pattern: dd/MM/yyyy}, text: string}");

    assertThat(rows(result.exits(3))).containsExactly("1|1.5|2026-01-31|a");
    assertThat(rejects(result))
        .containsExactly(
            "2: column order_id: '3000000000' does not fit int exactly",
            "3: column price: '2.25' does not fit decimal(5,1) exactly",
            "4: column text: the text is not valid UTF-8; declare the column as bytes");
  }

  @Test
  void theFilesOfAGlobMayDifferOnlyAsTheJobAllows() {
    duck("COPY (SELECT 1 AS id) TO '@a.parquet'");
    duck("COPY (SELECT 'x' AS note, i AS id FROM range(2, 9) t(i)) TO '@b.parquet'");
    String source = "type: FileInputParquet, path: '*.parquet'";
    String both = source + ", schema: {id: int, note: string}";

    read(source).exits(1).says("b.parquet has columns that a.parquet lacks");
    read(both).exits(1).says("a.parquet has no column 'note'");
    assertThat(rows(read(both + ", allowMissingColumns: true, limit: 3").succeeds()))
        .containsExactly("1|null", "2|x", "3|x");
  }

  @Test
  void aPagePastTheLimitIsRefused() {
    duck("COPY (SELECT repeat('x', 2000000) AS text) TO '@in.parquet'");

    read("type: FileInputParquet, path: in.parquet, maxBlockMegabytes: 1")
        .exits(1)
        .says("in.parquet has a page of more than 1 MB", "maxBlockMegabytes");
  }

  @Test
  void damageIsNamedAndNeverChangesAValue() throws IOException {
    String source = "type: FileInputParquet, path: in.parquet, schema: {id: int, note: string}";
    write(
            "id: int, note: string",
            "[1, one], [2, null]",
            "type: FileOutputParquet, path: in.parquet")
        .succeeds();
    byte[] whole = Files.readAllBytes(workspace.path("in.parquet"));

    workspace.write("in.parquet", Arrays.copyOf(whole, whole.length - 9));
    read(source).exits(1).says("in.parquet is damaged or cut short: its footer is missing");
    workspace.write("in.parquet", "id,note\n1,one\n");
    read(source).exits(1).says("in.parquet is not a Parquet file");
    for (int at = 4; at < 80; at += 3) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;
      workspace.write("in.parquet", damaged);
      Result result = read(source);
      if (result.exit() == 0) {
        assertThat(rows(result)).containsExactly("1|one", "2|null");
      } else {
        result.exits(1).says("in.parquet");
      }
    }
  }

  @Test
  void theSchemaCommandPrintsTheFilesColumns() {
    duck("COPY (SELECT 1.5::DECIMAL(9,2) AS \"Price (EUR)\", now() AS at) TO '@in.parquet'");

    assertThat(workspace.millrace("schema", "in.parquet").succeeds().out())
        .contains("price_eur:", "decimal(9,2)", "source: Price (EUR)", "at: instant");
  }
}
