package io.millrace.support.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdditionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "old, old",
    "oldne, old",
    "oldnew, oldnew",
    "oldxx, oldxx",
    "oldnewer, oldnewer",
    "o, o"
  })
  void theNextRunUndoesOnlyAnAdditionThatAKillCutShort(String left, String repaired)
      throws IOException {
    Path target = Files.writeString(folder.resolve("out.csv"), left);
    Path temporary = Files.writeString(folder.resolve(".millrace-1.tmp"), "new");
    Files.write(
        temporary, new Addition(target, 3, 3).trailer(temporary), StandardOpenOption.APPEND);
    new Leftovers().sweep(folder);
    assertThat(target).hasContent(repaired);
    assertThat(temporary).doesNotExist();
  }

  @Test
  void laterAppendsAreInPlaceAndAnAbortAddsNothing() throws Exception {
    String old = "x".repeat(100_000);
    Path target = Files.writeString(folder.resolve("out.csv"), old);
    assertThat(append(target, "1", "csv", true)).isFalse();
    Object file = Files.getAttribute(target, "fileKey");
    assertThat(append(target, "2", "csv", true)).isTrue();
    assertThat(append(target, "lost", "csv", false)).isTrue();
    assertThat(append(target, "3", "json", true)).isFalse();
    assertThat(Files.getAttribute(target, "fileKey")).isEqualTo(file);
    Files.writeString(target, "-", StandardOpenOption.APPEND);
    assertThat(append(target, "4", "json", true)).isFalse();
    assertThat(target).hasContent(old + "123-4");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  private static boolean append(Path target, String text, String format, boolean commit)
      throws Exception {
    StagedFile staged = new StagedFile("out.csv", target, new Leftovers());
    staged.begin(true).write(text.getBytes(UTF_8));
    boolean continues = staged.continues(format);
    try (InputStream content = staged.content().open()) {
      assertThat(content).hasContent(Files.readString(target) + text);
    }
    staged.prepare();
    if (commit) {
      staged.commit();
    } else {
      staged.abort();
    }
    return continues;
  }
}
