package io.millrace.components.services.rest;

import io.millrace.api.settings.Setting;
import io.millrace.api.settings.Shorthand;
import org.jspecify.annotations.Nullable;

/** How a service hands out a long list. */
public record Paging(
    @Shorthand
        @Setting(
            help =
                "What leads to the next page: the Link header, an address or a cursor in the answer, a page's number, or the number of records so far.")
        By by,
    @Setting(
            help = "The field of the answer that holds the address or cursor, such as meta.next.",
            shownWhen = "by=url|cursor")
        @Nullable String next,
    @Setting(
            help =
                "The query parameter for the cursor, page or offset. Unless set, it has that very name.",
            shownWhen = "by=cursor|page|offset")
        @Nullable String parameter,
    @Setting(
            help = "The first page's number.",
            defaultValue = "1",
            shownWhen = "by=page",
            advanced = true)
        int first,
    @Setting(
            help = "Fail rather than ask for more pages than this.",
            defaultValue = "1000000",
            min = 1,
            advanced = true)
        int maxPages) {

  /** The ways to the next page. */
  public enum By {
    LINK,
    URL,
    CURSOR,
    PAGE,
    OFFSET
  }

  boolean counts() {
    return by == By.PAGE || by == By.OFFSET;
  }
}
