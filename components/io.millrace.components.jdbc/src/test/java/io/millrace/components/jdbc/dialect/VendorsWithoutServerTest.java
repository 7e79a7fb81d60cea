package io.millrace.components.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.VendorApi;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What can be seen of SQL Server and Oracle without a server. */
class VendorsWithoutServerTest {
  @Test
  void bulkCopyChecksEverythingAndGetsEachRowOnce() throws Exception {
    BulkCopy copy =
        new BulkCopy(
            null,
            api("SQLServerBulkCopy"),
            api("SQLServerBulkCopyOptions"),
            api("ISQLServerBulkData"));
    assertThat(copy.checkedOptions())
        .extracting(
            "checkConstraints",
            "fireTriggers",
            "keepNulls",
            "keepIdentity",
            "useInternalTransaction")
        .containsExactly(true, true, true, true, false);

    Declared date = new Declared(Types.DATE, "date", 10, 0);
    List<TableColumn> columns =
        List.of(new TableColumn("born", 1, date, ColumnType.of(DataType.DATE), true, false));
    BatchBuilder builder = new BatchBuilder(TableColumn.storedSchema(columns));
    builder.addRow(LocalDate.of(1582, 10, 10));
    builder.addRow((Object) null);
    Batch batch = builder.build();
    Object rows = copy.rows(columns, List.of(batch, builder.build(), batch));
    List<Object> sent = new ArrayList<>();
    while ((Boolean) VendorApi.get(copy.data().method("next"), rows)) {
      sent.add(((Object[]) VendorApi.get(copy.data().method("getRowData"), rows))[0]);
    }
    assertThat(sent).containsExactly("1582-10-10", null, "1582-10-10", null);
    assertThat(VendorApi.get(copy.data().method("getColumnType", int.class), rows, 1))
        .isEqualTo(Types.VARCHAR);
  }

  private static VendorApi api(String name) throws ClassNotFoundException {
    return new VendorApi(Class.forName("com.microsoft.sqlserver.jdbc." + name));
  }

  @Test
  void everyNarrowCharacterSetIsKnown() {
    for (String codePage :
        "437 850 874 932 936 949 950 1250 1251 1252 1253 1254 1255 1256 1257 1258".split(" ", -1)) {
      assertThat(SqlServerDialect.charsetOf(codePage)).as(codePage).isNotNull();
    }
    assertThat(SqlServerDialect.charsetOf("65001")).isNull();
    assertThat(
            Stream.of("WE8MSWIN1252", "WE8ISO8859P15", "US7ASCII", "ZHS16GBK", "AL32UTF8", "UTF8")
                .map(name -> String.valueOf(OracleDialect.charsetOf(name))))
        .containsExactly("windows-1252", "ISO-8859-15", "US-ASCII", "GBK", "null", "null");

    VectorBuilder words = VectorBuilder.of(DataType.STRING, 2);
    words.add("Müller?");
    words.add("Жуков");
    Limit western = new Limit.Repertoire(SqlServerDialect.charsetOf("1252"));
    assertThat(western.admits(words.build(), 0)).isTrue();
    assertThat(western.admits(words.build(), 1)).isFalse();
  }
}
