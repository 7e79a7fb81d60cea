package io.millrace.components.services.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Builds and shows URLs. */
final class Addresses {
  private static final Pattern ILLEGAL =
      Pattern.compile("[^-\\w.~!$&'()*+,;=:@/?%]+|%(?!\\p{XDigit}{2})");

  private Addresses() {}

  static URI of(Api api, String path, Map<String, String> query) {
    int mark = api.url().indexOf('?');
    String base = mark < 0 ? api.url() : api.url().substring(0, mark);
    String rest = ILLEGAL.matcher(path).replaceAll(illegal -> encode(illegal.group()));
    String address =
        rest.isEmpty() || rest.startsWith("?")
            ? base + rest
            : base.replaceFirst("/$", "") + "/" + rest.replaceFirst("^/", "");
    StringJoiner parameters =
        new StringJoiner("&", address.contains("?") ? "&" : "?", "").setEmptyValue("");
    if (mark >= 0) {
      parameters.add(api.url().substring(mark + 1));
    }
    query.forEach((name, value) -> parameters.add(encode(name) + "=" + encode(value)));
    return resolve(URI.create("http://unused/"), address + parameters);
  }

  static URI resolve(URI base, String address) {
    try {
      // URI follows an older standard, under which a lone query drops the last part of the path.
      return base.resolve(new URI(address.startsWith("?") ? base.getRawPath() + address : address));
    } catch (URISyntaxException e) {
      throw new JobException(
          "an address is not valid: " + e.getReason() + ", in " + address.replaceFirst("\\?.*", ""),
          e);
    }
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  static boolean sameServer(URI one, URI other) {
    return server(one).equalsIgnoreCase(server(other));
  }

  private static String server(URI address) {
    int usual = "https".equalsIgnoreCase(address.getScheme()) ? 443 : 80;
    return address.getScheme()
        + "://"
        + address.getHost()
        + ":"
        + (address.getPort() < 0 ? usual : address.getPort());
  }

  /** Without the query, which may hold a key. */
  static String shown(URI address) {
    return address.getScheme() + "://" + address.getRawAuthority() + address.getRawPath();
  }
}
