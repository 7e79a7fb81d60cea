package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.millrace.api.data.Schema;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.ReadOptions.EmptyAs;
import io.millrace.support.delimited.read.ReadOptions.Header;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedReaderTest {
  private static final Dialect BACKSLASH = new Dialect(",", "\"", "\\", "\n", "");

  @Test
  void aDoubledQuoteWorksWithOrWithoutAnEscape() {
    for (Dialect dialect : List.of(Dialect.CSV, BACKSLASH)) {
      assertThat(Read.of("id:int n", "1,\"a \"\"b\"\" c\"", with -> with.headless(dialect)).text())
          .isEqualTo("1|a \"b\" c");
    }
  }

  @Test
  void anEscapeTouchesOnlySpecialCharacters() {
    assertThat(
            Read.of("a b c", "\"x\\\"y\",C:\\temp,p\\,q\\\\", with -> with.headless(BACKSLASH))
                .text())
        .isEqualTo("x\"y|C:\\temp|p,q\\");
  }

  @Test
  void aSplitAtAnyByteGivesEachRowOnce() {
    for (int size = 1; size <= 10; size++) {
      int chunk = size;
      Read read =
          Read.of(
              "v",
              "a\r\nb\r\nc\r\n",
              with -> {
                with.header = Header.NONE;
                with.chunkBytes = chunk;
              });
      assertThat(read.text()).isEqualTo("a; b; c");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkGivesTheEncoding(String encoding) {
    byte[] bytes = "\uFEFFid,n\n1,é😀".getBytes(Charset.forName(encoding));
    assertThat(Read.of(Read.schema("id:int n"), bytes, with -> {}).text()).isEqualTo("1|é😀");
  }

  @Test
  void bytesThatDoNotFitNameTheirLineAndTheSetting() {
    byte[] bytes =
        ("id,n\n" + "1,\"a\nb\"\n".repeat(20_000) + "2,Caf\u00e9\n3,\u0081\n").getBytes(ISO_8859_1);
    Schema schema = Read.schema("id:int n");

    assertThatThrownBy(() -> Read.of(schema, bytes, with -> {}))
        .hasMessageStartingWith("in.csv:40002: the text is not valid UTF-8; set encoding");
    assertThatThrownBy(
            () -> Read.of(schema, bytes, with -> with.encoding = Charset.forName("windows-1252")))
        .hasMessageStartingWith("in.csv:40003: the text is not valid windows-1252");
    assertThat(Read.of(schema, bytes, with -> with.encoding = ISO_8859_1).text())
        .contains("2|Café");
  }

  @Test
  void utf16WithoutAMarkIsNamed() {
    byte[] bytes = "id,n\n1,x\n".getBytes(StandardCharsets.UTF_16LE);
    assertThatThrownBy(() -> Read.of(Read.schema("id n"), bytes, with -> {}))
        .hasMessageContaining("set encoding to UTF-16LE");
  }

  @Test
  void nullAndTheEmptyStringDiffer() {
    String text = "id,n\n1,\"\"\n2,\n\"\",x";
    assertThat(Read.of("id:int n", text).text()).isEqualTo("1|; 2|null; null|x");
    assertThat(Read.of("id:int n", text, with -> with.emptyAs = EmptyAs.NULLS).text())
        .startsWith("1|null; 2|null");
    assertThat(Read.of("id:int n", text, with -> with.emptyAs = EmptyAs.STRINGS).text())
        .startsWith("1|; 2|;");
  }

  @Test
  void sqoopsTextHasNoQuotesAndAWordForNull() {
    Dialect sqoop = new Dialect(",", "", "", "\n", "null");
    assertThat(
            Read.of("a b:int c", "null,null,\n\"x,1,nullable\n", with -> with.headless(sqoop)).rows)
        .containsExactly(Arrays.asList(null, null, ""), List.of("\"x", 1, "nullable"));
  }

  @Test
  void emptyLinesAreNullsOnlyInAOneColumnFile() {
    assertThat(Read.of("n", "n\na\n\n\"\"\n\n").text()).isEqualTo("a; null; ; null");
    assertThat(Read.of("n", "id,n\n\n1,a\n  \n2,b\n\n\u001a").text()).isEqualTo("a; b");
  }

  @Test
  void aLineOfSeparatorsIsARowWhereNullsAreAllowed() {
    assertThat(Read.of("a b", "a,b\n,\n").text()).isEqualTo("null|null");
    Read keyed = Read.of("a! b", "a,b\n,\n,x\n");
    assertThat(keyed.rejects).extracting(Read.Reject::record).containsExactly(",x");
    assertThat(keyed.notes).containsExactly("lines of nothing but separators are passed over");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "|"})
  void theHeaderIsFoundBelowATitleWithItsSeparator(String separator) {
    String text =
        "\"Sales, 2026\r\n\r\n" + " Unit-Price ,extra,ITEM ID\r\n5,x,1\r\n".replace(",", separator);
    assertThat(Read.of("item_id:int unit_price:int", text).text()).isEqualTo("1|5");
  }

  @Test
  void aHeaderThatDoesNotMatchSaysWhatItLacks() {
    assertThatThrownBy(() -> Read.of("id price", "Title\nid;prize\n1;2\n"))
        .hasMessageStartingWith("in.csv:2: the header lacks 'price' (it has 'prize')");
    assertThatThrownBy(() -> Read.of("id price", "1,2\n"))
        .hasMessageContaining("set header: false");
  }

  @Test
  void namesAlikeBindOnlyIfOneIsExact() {
    assertThat(Read.of("id", "ID,id\n1,2\n").text()).isEqualTo("2");
    assertThatThrownBy(() -> Read.of("id", "id,id\n1,2\n"))
        .hasMessageContaining("more than one field named like 'id'");
  }

  @Test
  void aVeryWideHeaderIsFound() {
    String names =
        IntStream.range(0, 3000).mapToObj(i -> "column" + i).collect(Collectors.joining(","));
    Read read =
        Read.of(
            "column2999", names + "\n" + ",".repeat(2999) + "x\n", with -> with.chunkBytes = 4096);
    assertThat(read.text()).isEqualTo("x");
  }

  @Test
  void anEmptyFileHasNoRows() {
    assertThat(Read.of("a b", "").rows).isEmpty();
    assertThat(Read.of("a", "a").rows).isEmpty();
  }

  @Test
  void withoutNamesTheFieldCountGivesTheSeparator() {
    assertThat(Read.of("a b", "x;y\n1;2,5\n", with -> with.header = Header.IGNORED).text())
        .isEqualTo("1|2,5");
    assertThatThrownBy(() -> Read.of("a b", "1;2,5\n", with -> with.header = Header.NONE))
        .hasMessage("in.csv: both ',' and ';' give 2 fields a line; set separator");
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 4096})
  void aRejectHasItsRecordAndTrueLine(int chunk) {
    String text =
        "Title\nid,n\n1,\"two\r\nlines\"\nx,\"a \"\"b\"\"\"\n\n3\n4,5\" disk\n5,\"a\"b\n,c\n7,long\n";
    Read read =
        Read.of(
            "id:int! n:string(10)",
            text.replace("long", "é".repeat(11)),
            with -> with.chunkBytes = chunk);

    assertThat(read.text()).isEqualTo("1|two\r\nlines; 4|5\" disk");
    assertThat(read.rejects)
        .extracting(Read.Reject::line, Read.Reject::code, Read.Reject::record)
        .containsExactly(
            tuple(5L, "INVALID_VALUE", "x,\"a \"\"b\"\"\""),
            tuple(7L, "WRONG_FIELD_COUNT", "3"),
            tuple(9L, "BAD_QUOTE", "5,\"a\"b"),
            tuple(10L, "NULL_IN_REQUIRED", ",c"),
            tuple(11L, "DOES_NOT_FIT", "7," + "é".repeat(11)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\n1,2\n3,\"open\n4,5\n", "a,b\n1,2\n3,\"open\n4,\"five\"\n"})
  void aQuoteNeverClosedStopsTheJob(String text) {
    assertThatThrownBy(() -> Read.of("a b", text))
        .hasMessageStartingWith("in.csv:3: a quote opens a field here and is never closed");
  }

  @Test
  void aRecordPastTheLimitStopsTheJob() {
    assertThat(Read.of("a b", "a,b\n1," + "x".repeat(1_000_000) + "\n2,y\n").rows).hasSize(2);
    assertThatThrownBy(() -> Read.of("a b", "a,b\n1,2\n3,\"" + "x\n".repeat(1 << 20)))
        .hasMessageStartingWith("in.csv:3: the record that starts here is longer than 1 MB");
  }

  @Test
  void linesAreSkippedAtBothEnds() {
    Read read =
        Read.of(
            "a b",
            "a,b\n\"\na,b\n1,2\nbad\nTotal \"1\n\nEnd\n\n",
            with -> {
              with.skipLines = 2;
              with.footerLines = 2;
            });
    assertThat(read.text()).isEqualTo("1|2");
    assertThat(read.rejects).extracting(Read.Reject::line).containsExactly(5L);
  }

  @Test
  void aLimitCountsRecordsAndLooksNoFurther() {
    assertThat(Read.of("a b", "a,b\n1,2\n\nbad\n3,4\n\"open", with -> with.limit = 3).text())
        .isEqualTo("1|2; 3|4");
  }

  @Test
  void trimKeepsWhatIsInsideQuotes() {
    assertThat(Read.of("a b c", "a, b, c\n x ,  \" y, z \" , \n", with -> with.trim = true).text())
        .isEqualTo("x| y, z |null");
  }

  @Test
  void aSpaceAfterEachSeparatorIsLayoutOnlyIfTheHeaderHasItToo() {
    Read spaced = Read.of("a b c", "a, b, c\nx, \"y, z\", \n");
    assertThat(spaced.text()).isEqualTo("x|y, z|null");
    assertThat(spaced.notes)
        .singleElement()
        .asString()
        .contains("spaces around fields are dropped");

    assertThat(Read.of("a b c", "a,b, c\nx, y, z\n").text()).isEqualTo("x| y| z");
  }

  @Test
  void aTypographicMinusIsAMinus() {
    assertThat(Read.of("a:int b:double", "a;b\n\u22122;\u22120,5\n").text()).isEqualTo("-2|-0.5");
  }

  @Test
  void raggedRowsArePaddedAndCut() {
    assertThat(Read.of("a b", "a,b\n1\n\n2,3,4\n", with -> with.ragged = true).text())
        .isEqualTo("1|null; 2|3");
  }
}
