package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hbase.HBase;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HBaseInputTest {
  private static final HBase HBASE = HBase.shared();
  private static final String READ =
      """
      context: {prefix: "", start: "", stop: "", table: people, family: cf}
      components:
        people:
          type: HBaseInput
          zookeeper: ${env:ZOOKEEPER}
          connectSeconds: 3
          table: ${table}
          family: ${family}
          schema: {team: string key, id: int key, age: {type: int, source: years}}
          rowPrefix: ${prefix}
          startRow: ${start}
          stopRow: ${stop}
        show: {type: LogRow, from: people, format: csv}
      """;
  private static final String TYPES =
      """
      id: long key
      name: string key
      flag: boolean
      small: short
      ratio: float
      big: double
      price: decimal(10,2)
      huge: decimal
      day: date
      clock: time
      stamp: timestamp
      moment: instant
      token: uuid
      raw: bytes
      """;

  @TempDir static Path folder;
  private static Workspace workspace;

  @BeforeAll
  static void fill() throws IOException {
    workspace = new Workspace(folder).env("ZOOKEEPER", HBASE.zookeeper());
    workspace
        .run(
            """
            components:
              rows:
                type: FixedFlowInput
                schema: {team: string key, id: int key, years: int, note: string}
                rows: [[c, 1, 33, x], [a, 1, 31, x], [b, 2, null, x], [b, 1, 32, x], [d, 1, null, null], [c, 2, 34, x]]
              out:
                type: HBaseOutput
                from: rows
                zookeeper: ${env:ZOOKEEPER}
                table: people
                actionOnTable: create
                regions: 3
                compression: gz
                mapping: {note: notes}
            """)
        .succeeds();
    HBASE.put("people", "x_1 cf:years=old");
    HBASE.put("people", "x_2 cf:years=\\x00\\x00\\x00\\x07");
    HBASE.put("people", "x_3 cf:years=7");
    HBASE.put("people", "xyz cf:years=1");
  }

  private static List<String> read(String... options) {
    return workspace.run(READ, options).succeeds().out().lines().skip(1).toList();
  }

  @Test
  void readsEveryRegionInKeyOrderWithRowsThatHaveNoneOfTheCells() throws IOException {
    assertThat(HBASE.regionStarts("people")).containsExactly("", "b_2", "c_2");
    assertThat(read("--set", "stop=x", "--threads", "3"))
        .containsExactly("a,1,31", "b,1,32", "b,2,", "c,1,33", "c,2,34", "d,1,");
  }

  @Test
  void readsARangeOrAPrefix() {
    assertThat(read("--set", "prefix=b\\x5F")).containsExactly("b,1,32", "b,2,");
    assertThat(read("--set", "start=b_2", "--set", "stop=c_2")).containsExactly("b,2,", "c,1,33");
    assertThat(read("--set", "start=c", "--set", "prefix=b")).isEmpty();
  }

  @Test
  void rejectsRowsThatAreNotAsTheSchemaSays() {
    Result result = workspace.run(READ, "--set", "prefix=x").exits(3);
    assertThat(result.out()).endsWith("x,3,7\n");
    assertThat(result.rejects("people"))
        .extracting(row -> row.get("errorMessage"))
        .containsExactly(
            "row 'x_1': column age: 'old' is not a valid int",
            "row 'x_2': column age: '\\x00\\x00\\x00\\x07' is not UTF-8 text; read it with cells: binary, or as bytes",
            "row 'xyz': the row key is not made of team, id; check keyFormat, keySeparator and escapeKey");
    assertThat(result.rejects("people").get(0)).containsEntry("errorRecord", "x_1 {cf:years=old}");
  }

  @Test
  void binaryCellsAreThoseOfHBasesBytesClass() throws IOException {
    workspace
        .run(
            """
            components:
              rows:
                type: FixedFlowInput
                schema: {id: string key, a: boolean, b: short, c: int, d: long, e: float, f: double, g: decimal, h: int}
                rows: [["zz_0", true, -2, -3, -4, 0.1, 0.2, -1.50, 8]]
              out:
                type: HBaseOutput
                from: rows
                zookeeper: ${env:ZOOKEEPER}
                table: people
                cells: binary
                mapping: {h: {format: text}}
            """)
        .succeeds();
    try (Table table = HBASE.connection().getTable(TableName.valueOf("people"))) {
      assertThat(
              table.get(new Get(Bytes.toBytes("zz_0"))).getFamilyMap(Bytes.toBytes("cf")).values())
          .containsExactly(
              Bytes.toBytes(true),
              Bytes.toBytes((short) -2),
              Bytes.toBytes(-3),
              Bytes.toBytes(-4L),
              Bytes.toBytes(0.1f),
              Bytes.toBytes(0.2),
              Bytes.toBytes(new BigDecimal("-1.50")),
              Bytes.toBytes("8"));
    }
  }

  @Test
  void namesAMissingTableOrFamily() {
    workspace.run(READ, "--set", "table=peple").exits(1).says("did you mean 'people'");
    workspace.run(READ, "--set", "family=f").exits(1).says("no column family 'f', only cf, notes");
  }

  @Test
  void failsInTimeWhereNoHBaseAnswers() throws IOException {
    Workspace other = new Workspace(folder);
    other.env("ZOOKEEPER", HBASE.zookeeper() + "/elsewhere");
    other.run(READ).exits(1).says("cannot reach HBase at", "knows of no running HBase");
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      other.env("ZOOKEEPER", "127.0.0.1:" + silent.getLocalPort());
      other.run(READ).exits(1).says("no answer in 3 s");
    }
  }

  @Test
  void everyTypeComesBackInEveryFormat() throws IOException {
    HBASE.createTable("types", "cf");
    workspace.write("millrace.yaml", "");
    workspace.write("schemas/types.yaml", TYPES);
    String rows =
        """
        -1,a_b,true,-7,0.1,1.0E-300,12.50,12345678901234567890.120,1582-10-10,23:59:59.000000001,1969-12-31T23:59:59.999999999,2026-03-29T01:30:00Z,123e4567-e89b-12d3-a456-426614174000,AP8=
        2,"",,,,,,,,,,,,
        """;
    workspace.write("types.csv", rows);
    String job =
        """
        context: {cells: text}
        components:
          rows: {type: FileInputDelimited, path: types.csv, header: false, schema: types}
          out: {type: HBaseOutput, from: rows, zookeeper: "${env:ZOOKEEPER}", table: types, cells: "${cells}"}
          back: {type: HBaseInput, after: out, zookeeper: "${env:ZOOKEEPER}", table: types, cells: "${cells}", schema: types}
          copy: {type: FileOutputDelimited, from: back, path: back.csv, header: false}
          clear: {type: HBaseOutput, from: back, zookeeper: "${env:ZOOKEEPER}", table: types, cells: "${cells}", actionOnData: delete}
        """;
    for (String cells : List.of("text", "binary", "sqoop")) {
      workspace.run(job, "--set", "cells=" + cells).succeeds();
      assertThat(workspace.read("back.csv").lines())
          .as(cells)
          .containsExactlyInAnyOrderElementsOf(rows.lines().toList());
    }
    assertThat(HBASE.rows("types")).isEmpty();
  }
}
