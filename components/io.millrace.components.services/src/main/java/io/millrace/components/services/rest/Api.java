package io.millrace.components.services.rest;

import io.millrace.api.Planner;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Repository;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import org.jspecify.annotations.Nullable;

/** A web service: where it is, how to log in, and how patient to be. */
@Repository("apis")
public record Api(
    @Setting(
            help = "The address that each path is added to, such as https://shop.example.org/v2.",
            editor = Editor.URL)
        String url,
    @Setting(help = "The user for basic authentication, or OAuth's client ID.")
        @Nullable String user,
    @Setting(help = "The user's password, or OAuth's client secret.") @Nullable Secret password,
    @Setting(help = "A bearer token or an API key.") @Nullable Secret token,
    @Setting(
            help =
                "The header that carries the token as it is, such as X-API-Key. Unless set, it is sent as a bearer token.",
            shownWhen = "token")
        @Nullable String tokenHeader,
    @Setting(
            help =
                "Where to trade user and password for a token, by OAuth 2's client credentials grant.",
            editor = Editor.URL,
            advanced = true)
        @Nullable String tokenUrl,
    @Setting(help = "The scope to ask a token for.", shownWhen = "tokenUrl", advanced = true)
        @Nullable String scope,
    @Setting(
            help = "The seconds that one request may take, with its whole answer.",
            defaultValue = "60",
            min = 1,
            advanced = true)
        int timeout,
    @Setting(
            help = "How often to try a request again after a fault that may pass.",
            defaultValue = "4",
            min = 0,
            max = 100,
            advanced = true)
        int retries,
    @Setting(
            help =
                "The most seconds to wait before trying again. A longer Retry-After fails the request.",
            defaultValue = "300",
            min = 0,
            advanced = true)
        int maxWait) {

  void plan(Planner planner) {
    if (planner.isKnown("api", "url") && !url.matches("(?i)https?://[^/?#@\\s]+([/?]\\S*)?")) {
      planner.problem(
          "give an address that starts with https:// or http://, with no space; a login goes in user and password",
          "api",
          "url");
    }
    if (token != null && user != null) {
      planner.problem("give either token, or user and password", "api", "token");
    }
    if ((user == null) != (password == null) || (tokenUrl != null && user == null)) {
      planner.problem("give both user and password", "api");
    }
  }
}
