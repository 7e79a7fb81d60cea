package io.millrace.tests.talend;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.millrace.migrate.talend.Report;
import io.millrace.migrate.talend.TalendImport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * However an item is damaged, the importer soon says so or writes a whole job, and its neighbour is
 * spared. {@code -Dtalend.damage=N} repeats each try N times with other damage.
 */
class DamagedItemsTest {
  private static final int REPEATS = Integer.getInteger("talend.damage", 1);
  private static final List<String> WHOLE =
      List.of(Samples.orders().text(), Samples.databases("Mysql", "HOST='db.test'", "PASS=hush"));
  private static final List<String> VALUES =
      List.of(
          "",
          "-1",
          "true",
          "99999999999",
          "&quot;",
          "&quot;\\u12",
          "((",
          ")",
          "/*",
          "${",
          "a + ",
          "tMap_1",
          "tJava_1",
          "tInput_2",
          "row1",
          "ITERATE",
          "REJECT",
          "FLOW",
          "8",
          "RELOAD",
          "tUnite",
          "tRunJob",
          "tXMLMap",
          "tJoin",
          "tRESTClient",
          "tWriteXMLField",
          "tFuzzyMatch",
          "id_Document",
          "id_Float");

  private record Imported(Report.State state, String text) {}

  @Property(tries = 80, seed = "1")
  void aCutFileIsNeverTakenForWhole(@ForAll long seed) {
    repeat(
        seed,
        (whole, random) -> {
          byte[] bytes = whole.strip().getBytes(UTF_8);
          assertThat(imported(Arrays.copyOf(bytes, random.nextInt(bytes.length))).state())
              .isEqualTo(Report.State.NOT_IMPORTED);
          bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
          imported(bytes);
        });
  }

  @Property(tries = 250, seed = "2")
  void attributesHoldAnythingAndNoComponentIsLost(@ForAll long seed) {
    repeat(
        seed,
        (whole, random) -> {
          String text = whole;
          for (int left = random.nextInt(6); left >= 0; left--) {
            text = change(text, "[^']*", VALUES.get(random.nextInt(VALUES.size())), random);
          }
          Imported job = imported(text.getBytes(UTF_8));
          if (job.state() != Report.State.NOT_IMPORTED) {
            // An ELT map and its input become part of their output's SQL.
            assertThat(count(job.text(), "(?m)^    type: "))
                .isGreaterThanOrEqualTo(
                    count(text, "<node ") - count(text, "componentName='tELT\\w*(Map|Input)"));
          }
        });
  }

  @Property(tries = 60, seed = "3")
  void aDamagedSwitchIsNeverReadAsAnother(@ForAll long seed) {
    repeat(
        seed,
        (whole, random) -> {
          Imported job =
              imported(
                  change(whole, "true|false|UNIQUE_MATCH|INSERT_OR_UPDATE", "tru3", random)
                      .getBytes(UTF_8));
          if (job.state() == Report.State.CONVERTED) {
            assertThat(job).isEqualTo(imported(whole.getBytes(UTF_8)));
          }
        });
  }

  @Example
  void theWayInWhichAFileWasSavedChangesNothing() {
    String whole = WHOLE.get(0);
    Imported expected = imported(whole.getBytes(UTF_8));
    assertThat(expected.state()).isEqualTo(Report.State.CONVERTED);
    assertThat(
            List.of(
                whole.getBytes(UTF_16),
                ("\uFEFF" + whole.replace("\n", "\r\n")).getBytes(UTF_8),
                whole.replaceAll("<(/?)node\\b", "<$1talend:node").getBytes(UTF_8)))
        .allSatisfy(saved -> assertThat(imported(saved)).isEqualTo(expected));
  }

  private static void repeat(long seed, BiConsumer<String, Random> damage) {
    Random random = new Random(seed);
    for (int left = REPEATS; left > 0; left--) {
      assertTimeoutPreemptively(
          Duration.ofMinutes(1),
          () -> damage.accept(WHOLE.get(random.nextInt(WHOLE.size())), random));
    }
  }

  private static String change(String text, String values, String other, Random random) {
    List<MatchResult> found =
        Pattern.compile("(?<==')(?:" + values + ")(?=')").matcher(text).results().toList();
    MatchResult value = found.get(random.nextInt(found.size()));
    return text.substring(0, value.start()) + other + text.substring(value.end());
  }

  private static long count(String text, String regex) {
    return Pattern.compile(regex).matcher(text).results().count();
  }

  private static Imported imported(byte[] item) {
    TalendImport result = importZipOf(item);
    List<Report.Entry> jobs = result.report().entries();
    assertThat(jobs).extracting(Report.Entry::job).containsExactly("damaged", "sound");
    assertThat(jobs.get(0).todo()).noneMatch(reason -> reason.startsWith(Report.FAULT));
    assertThat(jobs.get(1).state()).isEqualTo(Report.State.CONVERTED);
    return new Imported(
        jobs.get(0).state(), result.migration().files().getOrDefault(jobs.get(0).file(), ""));
  }

  private static TalendImport importZipOf(byte[] item) {
    try {
      Path source = Files.createTempFile("items", ".zip");
      try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(source))) {
        zip.putNextEntry(new ZipEntry("process/damaged_0.1.item"));
        zip.write(item);
        zip.putNextEntry(new ZipEntry("process/sound_0.1.item"));
        zip.write(Samples.hello("sound").text().getBytes(UTF_8));
        zip.finish();
        return TalendImport.of(source);
      } finally {
        Files.delete(source);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
