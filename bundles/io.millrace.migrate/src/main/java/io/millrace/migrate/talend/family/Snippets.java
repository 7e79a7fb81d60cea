package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.support.text.Template;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small components that the palette lacks, and that a few lines of the JDK replace. */
final class Snippets {
  private Snippets() {}

  static void register(Families families) {
    families.add(
        "tFileCompare",
        step -> {
          step.remark("it compares the files byte by byte, line ends included");
          check(
              step,
              "DIFFER_MESSAGE",
              "NO_DIFFER_MESSAGE",
              """
          boolean differ = java.nio.file.Files.mismatch(java.nio.file.Path.of(%s), java.nio.file.Path.of(%s)) >= 0;
          globalMap.put(%s, differ);"""
                  .formatted(path(step, "FILE"), path(step, "FILE_REF"), key(step, "DIFFERENCE")));
        },
        "DIFFERENCE");
    families.add(
        "tXSDValidator",
        step -> {
          if (!step.parameters().get("MODE").matches("|FILE_MODE")) {
            throw new Untranslatable("only the check of a whole file is carried over");
          }
          check(
              step,
              "INVALID_MESSAGE",
              "VALID_MESSAGE",
              """
          var validator = javax.xml.validation.SchemaFactory.newDefaultInstance().newSchema(new java.io.File(%s)).newValidator();
          boolean differ = false;
          try {
            validator.validate(new javax.xml.transform.stream.StreamSource(new java.io.File(%s)));
          } catch (org.xml.sax.SAXException invalid) {
            differ = true;
            System.err.println(invalid.getMessage());
          }
          globalMap.put(%s, differ ? 1 : 0);"""
                  .formatted(
                      path(step, "XSDFILE"), path(step, "XMLFILE"), key(step, "DIFFERENCE")));
        },
        "DIFFERENCE");
    families.add(
        "tServerAlive",
        step -> {
          java(
              step,
              """
          boolean alive = false;
          try (java.net.Socket socket = new java.net.Socket()) {
            %s
          } catch (IOException unreachable) {
            // That is the answer.
          }
          globalMap.put(%s, alive);""",
              step.parameters().get("PROTOCOL").equals("TELNET")
                  ? "socket.connect(new java.net.InetSocketAddress(%s, %s), 1000 * %s);\n  alive = true;"
                      .formatted(
                          value(step, "HOST"), value(step, "PORT"), value(step, "TIMEOUT_INTERVAL"))
                  : "alive = java.net.InetAddress.getByName(%s).isReachable(1000 * %s);"
                      .formatted(value(step, "HOST"), value(step, "TIMEOUT_INTERVAL")),
              key(step, "SERVER_ALIVE_RESULT"));
        },
        "SERVER_ALIVE_RESULT");
    registerFileMakers(families);
    registerWholeFiles(families);
    registerRowsAndWaits(families);
  }

  private static void registerWholeFiles(Families families) {
    families.add(
        "tFileInputRaw",
        step -> {
          String form =
              step.is("AS_BYTEARRAY")
                  ? "%s"
                  : step.is("AS_INPUTSTREAM")
                      ? "new ByteArrayInputStream(%s)"
                      : "new String(%s, %s)";
          step.source("JavaInput")
              .set("schema", Schemas.plain(step.node().columns()))
              .set(
                  "code",
                  "out.content = "
                      + form.formatted(
                          "java.nio.file.Files.readAllBytes(java.nio.file.Path.of("
                              + path(step, "FILENAME")
                              + "))",
                          value(step, "ENCODING"))
                      + ";\nemit();");
        },
        "FILENAME_PATH:=FILENAME");
    families.add(
        "tChangeFileEncoding",
        step ->
            java(
                step,
                """
                String text = java.nio.file.Files.readString(java.nio.file.Path.of(%s), %s);
                var file = java.nio.file.Path.of(%s).toAbsolutePath();
                java.nio.file.Files.createDirectories(file.getParent());
                java.nio.file.Files.writeString(file, text, java.nio.charset.Charset.forName(%s));""",
                path(step, "INFILE_NAME"),
                "java.nio.charset.Charset."
                    + (step.is("USE_INENCODING")
                        ? "forName(" + value(step, "INENCODING") + ")"
                        : "defaultCharset()"),
                path(step, "OUTFILE_NAME"),
                value(step, "ENCODING")));
  }

  private static void registerRowsAndWaits(Families families) {
    families.add("tAddCRCRow", Snippets::checksum);
    families.add("tSetEnv", Snippets::properties);
    families.add(
        "tWaitForFile",
        Snippets::watch,
        "CURRENT_ITERATION",
        "FILENAME",
        "PRESENT_FILE",
        "CREATED_FILE",
        "UPDATED_FILE",
        "DELETED_FILE");
  }

  private static void checksum(Step step) {
    if (!step.parameters().get("CRC_TYPE").equals("crc32")) {
      throw new Untranslatable("only CRC32 is carried over");
    }
    Entries keys = step.transform("JavaRow").set("add", Map.of("CRC", "long"));
    keys.set(
        "code",
        """
        var crc = new java.util.zip.CRC32();
        crc.update((%s).getBytes());
        out.CRC = crc.getValue();"""
            .formatted(
                step.parameters().ticked("IMPLICATION", "USE_IN_CRC").stream()
                    .filter(step.input().names()::contains)
                    .map(column -> " + " + Java.row(column))
                    .collect(Collectors.joining("", "\"\"", ""))));
    Shapes.give(
        step, new Flow(step.id(), step.input().columns()).with(Field.of("CRC", "Long")), Map.of());
  }

  /** Talend's "environment" is Java's system properties. */
  private static void properties(Step step) {
    Entries keys = step.action("Java");
    StringJoiner code = new StringJoiner("\n").setEmptyValue("// This set nothing in Talend.");
    for (Parameters.Row row : step.parameters().table("PARAMS")) {
      String name = step.values().java(row.get("NAME"));
      String value = step.values().java(row.get("VALUE"));
      code.add(
          "System.setProperty(%s, %s);"
              .formatted(
                  name,
                  row.is("APPEND")
                      ? "join(java.io.File.pathSeparator, System.getProperty(%s), %s)"
                          .formatted(name, value)
                      : value));
    }
    keys.set("code", code.toString());
  }

  private static void watch(Step step) {
    Map<String, String> columns = new LinkedHashMap<>(Map.of("CURRENT_ITERATION", "int"));
    Stream.of("FILENAME", "PRESENT_FILE", "CREATED_FILE", "UPDATED_FILE", "DELETED_FILE")
        .forEach(name -> columns.put(name, "string"));
    String kind =
        step.parameters().get("ACTION_ON").replaceFirst("^file", "").toUpperCase(Locale.ROOT);
    String most = value(step, "MAX_ITERATIONS");
    step.source("JavaInput")
        .set("schema", columns)
        .set(
            "code",
            """
            var watch = new routines.FolderWatch(%s, %s, %b, %b, %b);
            for (int turn = 1; %s; turn++) {
              var change = watch.next("%s");
              if (change != null) {
                String file = change.file().toString();
                out.CURRENT_ITERATION = turn;
                out.FILENAME = change.file().getFileName().toString();
            %s    emit();%s
              }
              Thread.sleep(1000L * (%s));
            }"""
                .formatted(
                    path(step, "DIRECTORY"),
                    value(step, "FILEMASK"),
                    step.is("CASE_SENSITIVE"),
                    step.is("INCLUDE_SUBDIR"),
                    step.is("INCLUDE_PRESENT"),
                    most.isEmpty() ? "true" : "turn <= " + most,
                    kind.equals("ALL") ? ".*" : kind.replaceAll("\\W", ""),
                    Stream.of("PRESENT", "CREATED", "UPDATED", "DELETED")
                        .map(
                            "    out.%s_FILE = change.kind().equals(\"%1$s\") ? file : null;\n"
                                ::formatted)
                        .collect(Collectors.joining()),
                    step.parameters().get("THEN").startsWith("exit") ? "\n    break;" : "",
                    value(step, "WAIT")));
  }

  private static void registerFileMakers(Families families) {
    families.add(
        "tXSLT",
        step ->
            java(
                step,
                """
        var sheet = javax.xml.transform.TransformerFactory.newInstance()
            .newTransformer(new javax.xml.transform.stream.StreamSource(new java.io.File(%s)));
        %ssheet.transform(
            new javax.xml.transform.stream.StreamSource(new java.io.File(%s)),
            new javax.xml.transform.stream.StreamResult(new java.io.File(%s)));""",
                path(step, "XSLT_FILE"),
                step.parameters().table("PARAMS").stream()
                    .map(
                        row ->
                            "sheet.setParameter(%s, %s);\n"
                                .formatted(
                                    step.values().java(row.get("NAME")),
                                    step.values().java(row.get("VALUE"))))
                    .collect(Collectors.joining()),
                path(step, "XML_FILE"),
                path(step, "OUTPUT_FILE")),
        "OUTPUT_FILEPATH:=OUTPUT_FILE");
    families.add("tFileFetch", Snippets::fetch);
  }

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation would be a dependency.
  private static void java(Step step, String code, Object... parts) {
    step.action("Java").set("code", code.formatted(parts));
  }

  private static String path(Step step, String setting) {
    step.values().path(setting);
    return step.values().pathAsJava(setting);
  }

  private static String value(Step step, String setting) {
    return step.values().java(step.parameters().get(setting));
  }

  /** Runs code that sets {@code differ}, and gives its verdict as a row where a link takes that. */
  private static void check(Step step, String bad, String good, String code) {
    String message = "differ ? %s : %s".formatted(value(step, bad), value(step, good));
    StringBuilder all =
        new StringBuilder(
            code + (step.is("PRINT") ? "\nSystem.out.println(" + message + ");" : ""));
    if (step.readers().isEmpty()) {
      step.action("Java").set("code", all.toString());
      return;
    }
    for (String column : Field.names(step.node().columns())) {
      String java =
          switch (column) {
            case "moment" -> "new Date()";
            case "job" -> "jobName";
            case "component" -> Template.escape(Java.quote(step.node().name()));
            case "differ" -> "differ ? 1 : 0";
            case "validate" -> "differ ? 0 : 1";
            case "message" -> message;
            default -> path(step, column.toUpperCase(Locale.ROOT));
          };
      all.append("\nout.").append(column).append(" = ").append(java).append(';');
    }
    step.source("JavaInput")
        .set("schema", Schemas.plain(step.node().columns()))
        .set("code", all + "\nemit();");
  }

  private static String key(Step step, String name) {
    return Template.escape(Java.quote(step.node().name() + "_" + name));
  }

  private static String proxy(Step step) {
    if (!step.is("USE_PROXY")) {
      return "";
    }
    if (step.values().text("PROXY_USERNAME") != null) {
      step.todo("its proxy wants a login; give the client an Authenticator");
    }
    return "\n    .proxy(java.net.ProxySelector.of(new java.net.InetSocketAddress(%s, Integer.parseInt(String.valueOf(%s)))))"
        .formatted(value(step, "PROXY_HOST"), value(step, "PROXY_PORT"));
  }

  private static void fetch(Step step) {
    step.parameters().pass("MAKEDIRS", "REDIRECT", "PRINT", "TRUST_ALL_SERVER");
    if (!step.parameters().get("PROTO").matches("|https?")
        || !step.parameters().table("COMMON_PARAMS").isEmpty()) {
      step.todo("only a plain download by HTTP is carried over");
    }
    java(
        step,
        """
        var request = java.net.http.HttpRequest.newBuilder(java.net.URI.create(%s))%s.build();
        var answer = java.net.http.HttpClient.newBuilder().followRedirects(java.net.http.HttpClient.Redirect.NORMAL)%s.build()
            .send(request, java.net.http.HttpResponse.BodyHandlers.ofInputStream());
        if (answer.statusCode() != 200) throw new IOException("the server answered " + answer.statusCode());
        var folder = java.nio.file.Files.createDirectories(java.nio.file.Path.of(%s));
        java.nio.file.Files.copy(answer.body(), folder.resolve(%s), java.nio.file.StandardCopyOption.REPLACE_EXISTING);""",
        value(step, "URI"),
        step.is("POST") ? ".POST(java.net.http.HttpRequest.BodyPublishers.noBody())" : "",
        proxy(step),
        path(step, "DIRECTORY"),
        step.values().text("FILENAME") == null
            ? "request.uri().getPath().replaceFirst(\".*/\", \"\")"
            : value(step, "FILENAME"));
  }
}
