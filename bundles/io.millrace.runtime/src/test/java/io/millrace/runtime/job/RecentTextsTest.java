package io.millrace.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RecentTextsTest {
  @Property(seed = "1", tries = 100)
  void textsThatNearlyAgreeAreToldApart(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> choices = new ArrayList<>();
    for (int choice = 1 + random.nextInt(300); choice > 0; choice--) {
      char[] letters = "a".repeat(random.nextInt(19)).toCharArray();
      if (letters.length > 0) {
        letters[random.nextInt(letters.length)] = "ab\0é".charAt(random.nextInt(4));
      }
      choices.add(new String(letters));
    }
    List<String> values = random.ints(2000, 0, choices.size()).mapToObj(choices::get).toList();
    VectorBuilder vector = VectorBuilder.of(DataType.STRING, values.size());
    values.forEach(vector::add);

    RecentTexts texts = new RecentTexts((BytesVector) vector.build());

    assertThat(IntStream.range(0, values.size()).mapToObj(texts::get).toList()).isEqualTo(values);
  }
}
