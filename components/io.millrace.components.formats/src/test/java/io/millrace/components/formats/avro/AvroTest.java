package io.millrace.components.formats.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.FormatTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the reader and the writer to Avro's own. */
class AvroTest extends FormatTest {
  private static final String SOURCE = "type: FileInputAvro, path: in.avro";

  private void save(String fields, CodecFactory codec, List<String> records) throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"'));
    try (var file = new DataFileWriter<Object>(new GenericDatumWriter<>(schema))) {
      file.setCodec(codec).create(schema, workspace.path("in.avro").toFile());
      for (String record : records) {
        file.append(
            new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().jsonDecoder(schema, record.replace('\'', '"'))));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"null, deflate", "deflate, none", "bzip2, deflate"})
  void avroReadsBackWhatItWroteAfterACopy(String theirs, String ours) throws IOException {
    List<String> records =
        IntStream.range(0, 9000)
            .mapToObj(
                id ->
                    "{'id':%d,'note':%s}"
                        .formatted(id, id % 3 == 0 ? "null" : "{'string':'é" + id + "'}"))
            .toList();
    save(
        "{'name':'id','type':'long'},{'name':'note','type':['string','null']}",
        CodecFactory.fromString(theirs),
        records);

    workspace
        .env("CODEC", ours)
        .run(
            job(
                "in: {" + SOURCE + "}",
                "out: {type: FileOutputAvro, from: in, path: out.avro, compression: '${env:CODEC}'}"))
        .succeeds();

    assertThat(recordsOf("out.avro")).hasSize(9000).isEqualTo(recordsOf("in.avro"));
  }

  @Test
  void julianDaysOfSpark2KeepTheirNames() throws IOException {
    Schema schema = LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
    try (var file = new DataFileWriter<Object>(new GenericDatumWriter<>(schema))) {
      file.setMeta("org.apache.spark.version", "2.4.8");
      file.create(schema, workspace.path("in.avro").toFile());
      file.append((int) LocalDate.of(1582, 10, 14).toEpochDay());
    }

    assertThat(rows(read(SOURCE).succeeds())).containsExactly("1582-10-04");
  }

  private List<String> recordsOf(String name) throws IOException {
    GenericData data = new GenericData();
    data.addLogicalTypeConversion(new Conversions.DecimalConversion());
    data.addLogicalTypeConversion(new TimeConversions.DateConversion());
    data.addLogicalTypeConversion(new TimeConversions.TimeMicrosConversion());
    data.addLogicalTypeConversion(new TimeConversions.TimestampMicrosConversion());
    data.addLogicalTypeConversion(new TimeConversions.LocalTimestampMicrosConversion());
    List<String> records = new ArrayList<>();
    try (var file =
        new DataFileReader<>(
            workspace.path(name).toFile(), new GenericDatumReader<>(null, null, data))) {
      file.forEach(record -> records.add(record.toString()));
    }
    return records;
  }

  @Test
  void avroUnderstandsTheLogicalTypes() throws IOException {
    write(
            "a: 'decimal(30,2)', b: date, c: time, d: timestamp, e: instant",
            "[-1.25, 1582-10-10, '23:59:59.5', '1969-12-31T23:59:59.999999', '2026-01-31T12:00:00Z']",
            "type: FileOutputAvro, path: out.avro, compression: none")
        .succeeds();

    assertThat(recordsOf("out.avro").get(0))
        .contains(
            "-1.25",
            "1582-10-10",
            "23:59:59.500",
            "1969-12-31T23:59:59.999999",
            "2026-01-31T12:00:00Z");
  }

  @Test
  void nestedValuesEnumsAndUnionsAreRead() throws IOException {
    save(
        "{'name':'e','type':{'type':'enum','name':'E','symbols':['A','B']}},"
            + "{'name':'u','type':['null','int','string']},"
            + "{'name':'m','type':{'type':'map','values':{'type':'array','items':{'type':'int','logicalType':'date'}}}},"
            + "{'name':'next','type':['null','R']}",
        CodecFactory.nullCodec(),
        List.of(
            "{'e':'B','u':{'int':7},'m':{'k':[1]},'next':{'R':{'e':'A','u':{'string':'x'},'m':{},'next':null}}}"));

    assertThat(rows(read(SOURCE).succeeds()))
        .containsExactly(
            "B|7|{\"k\":[\"1970-01-02\"]}|{\"e\":\"A\",\"u\":\"x\",\"m\":{},\"next\":null}");
  }

  @Test
  void limitsAndDamageAreNamed() throws IOException {
    save(
        "{'name':'text','type':'string'}",
        CodecFactory.deflateCodec(1),
        List.of("{'text':'" + "x".repeat(2 << 20) + "'}"));
    read(SOURCE + ", maxBlockMegabytes: 1").exits(1).says("in.avro has a block of more than 1 MB");

    byte[] whole = Files.readAllBytes(workspace.path("in.avro"));
    workspace.write("in.avro", Arrays.copyOf(whole, whole.length - 20));
    read(SOURCE).exits(1).says("in.avro is damaged or cut short");

    String deep = "{'next':{'R':".repeat(210) + "{'next':null}" + "}}".repeat(210);
    save("{'name':'next','type':['null','R']}", CodecFactory.nullCodec(), List.of(deep));
    read(SOURCE).exits(1).says("nested more than 200 levels");
  }

  @Test
  void aColumnNameThatAvroForbidsIsFoundByTheCheck() {
    write("größe: int", "[1]", "type: FileOutputAvro, path: out.avro")
        .exits(2)
        .says("rename the column 'größe'");
  }
}
