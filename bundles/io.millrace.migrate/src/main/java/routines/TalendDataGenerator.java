package routines;

import io.millrace.api.Pure;
import java.util.concurrent.ThreadLocalRandom;

/** Made-up names and places, drawn at random. The lists are not Talend's. */
@Pure
public final class TalendDataGenerator {
  private TalendDataGenerator() {}

  /** What tRowGenerator makes of a list of values. */
  @SafeVarargs
  public static <T> T oneOf(T... values) {
    return values[ThreadLocalRandom.current().nextInt(values.length)];
  }

  public static String getFirstName() {
    return oneOf(
        "Ada", "Bruno", "Carla", "Dmitri", "Edith", "Farid", "Greta", "Hugo", "Ines", "Jonas",
        "Keiko", "Liam", "Mara", "Noor", "Oscar", "Priya", "Quentin", "Rosa", "Sven", "Tara");
  }

  public static String getLastName() {
    return oneOf(
        "Abbott", "Baker", "Chen", "Diaz", "Evans", "Fischer", "Gupta", "Hughes", "Ito", "Jensen",
        "Kim", "Lopez", "Miller", "Novak", "Okafor", "Patel", "Reed", "Silva", "Turner", "Weber");
  }

  public static String getUsStreet() {
    return oneOf("Mill", "Oak", "Lake", "Hill", "Park", "River", "Maple", "Church")
        + oneOf(" Street", " Avenue", " Road", " Lane");
  }

  public static String getUsCity() {
    return oneOf(
        "Albany",
        "Austin",
        "Boise",
        "Boston",
        "Chicago",
        "Denver",
        "Houston",
        "Madison",
        "Miami",
        "Omaha",
        "Phoenix",
        "Portland",
        "Raleigh",
        "Seattle",
        "Tulsa");
  }

  public static String getUsState() {
    return oneOf(
        "Alaska",
        "Arizona",
        "California",
        "Colorado",
        "Florida",
        "Idaho",
        "Illinois",
        "Maine",
        "Nevada",
        "New York",
        "Ohio",
        "Oregon",
        "Texas",
        "Utah",
        "Vermont");
  }

  public static String getUsStateId() {
    return oneOf(
        "AK", "AZ", "CA", "CO", "FL", "ID", "IL", "ME", "NV", "NY", "OH", "OR", "TX", "UT", "VT");
  }
}
