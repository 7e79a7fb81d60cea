package io.millrace.tests.talend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.migrate.talend.Report;
import io.millrace.migrate.talend.TalendImport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/**
 * However an item is damaged, the importer says so or writes a job, and its neighbour is spared.
 */
class DamagedItemsTest {
  private static final String WHOLE = Samples.orders().text();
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
          "row1",
          "ITERATE",
          "REJECT",
          "FLOW",
          "tUnite",
          "tRunJob",
          "id_Document");

  @Property(tries = 80, seed = "1")
  void bytesAreLostOrChanged(
      @ForAll @IntRange(max = 9999) int place, @ForAll byte other, @ForAll boolean cut)
      throws IOException {
    byte[] bytes = WHOLE.getBytes(UTF_8);
    bytes[place % bytes.length] = other;
    survives(cut ? Arrays.copyOf(bytes, place % bytes.length) : bytes);
  }

  @Property(tries = 250, seed = "2")
  void attributesHoldAnything(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(max = 99_999) Integer> choices)
      throws IOException {
    String text = WHOLE;
    for (int choice : choices) {
      List<MatchResult> values =
          Pattern.compile("(?<==')[^']*(?=')").matcher(text).results().toList();
      MatchResult value = values.get(choice / VALUES.size() % values.size());
      text =
          text.substring(0, value.start())
              + VALUES.get(choice % VALUES.size())
              + text.substring(value.end());
    }
    survives(text.getBytes(UTF_8));
  }

  private static void survives(byte[] item) throws IOException {
    Path source = Files.createTempFile("items", ".zip");
    try {
      try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(source))) {
        zip.putNextEntry(new ZipEntry("process/damaged_0.1.item"));
        zip.write(item);
        zip.putNextEntry(new ZipEntry("process/sound_0.1.item"));
        zip.write(Samples.hello("sound").text().getBytes(UTF_8));
      }
      List<Report.Entry> jobs = TalendImport.of(source).report().entries();
      assertThat(jobs).extracting(Report.Entry::job).containsExactly("damaged", "sound");
      assertThat(jobs.get(0).todo()).noneMatch(reason -> reason.startsWith(Report.FAULT));
      assertThat(jobs.get(1).state()).isEqualTo(Report.State.CONVERTED);
    } finally {
      Files.delete(source);
    }
  }
}
