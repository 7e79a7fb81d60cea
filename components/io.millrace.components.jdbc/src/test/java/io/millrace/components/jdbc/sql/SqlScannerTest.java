package io.millrace.components.jdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.api.JobException;
import io.millrace.components.jdbc.dialect.Vendor;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SqlScannerTest {
  @Provide
  Arbitrary<String> punctuation() {
    return Arbitraries.strings().withChars("'\"`[]$:;?-/*#\\ \naE").ofMaxLength(20);
  }

  @Property(tries = 500, seed = "1")
  void nothingInsideAStringCounts(
      @ForAll("punctuation") String text, @ForAll Set<SqlScanner.Syntax> syntax) {
    String escaped =
        syntax.contains(SqlScanner.Syntax.BACKSLASH_ESCAPES) ? text.replace("\\", "\\\\") : text;
    String start = "select '" + escaped.replace("'", "''") + "', ";
    Sql sql = SqlScanner.one(start + ":name;", syntax);
    assertThat(sql.names()).containsExactly("name");
    assertThat(sql.text("?")).isEqualTo(start + "?");
  }

  @Example
  void aProcedureOfSqlServerRunsToTheEndEvenWithoutBegin() {
    assertThat(
            SqlScanner.statements(
                "create proc p as select 1; delete from t",
                Vendor.SQL_SERVER.newDialect().syntax()))
        .hasSize(1);
  }

  @Example
  void oraclesQuotesAndTriggersHaveNoParameters() {
    Set<SqlScanner.Syntax> oracle = Vendor.ORACLE.newDialect().syntax();

    assertThat(SqlScanner.one("select q'[it's :a;]', nq'!':b!', :c from dual", oracle).names())
        .containsExactly("c");
    assertThat(
            SqlScanner.one(
                    "create trigger t before insert on a for each row begin :new.id := 1; end;",
                    oracle)
                .names())
        .isEmpty();
  }

  @Property(tries = 500, seed = "2")
  void anyTextIsScannedOrRefusedInWords(
      @ForAll("punctuation") String text, @ForAll Set<SqlScanner.Syntax> syntax) {
    assertThat(catchThrowable(() -> SqlScanner.statements(text, syntax)))
        .satisfiesAnyOf(
            failure -> assertThat(failure).isNull(),
            failure ->
                assertThat(failure)
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining("never closes"));
  }
}
