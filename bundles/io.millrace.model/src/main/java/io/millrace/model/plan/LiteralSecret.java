package io.millrace.model.plan;

import io.millrace.api.settings.Secret;
import io.millrace.model.Position;

/**
 * A secret that a file spells out.
 *
 * @param what names it for a message, such as {@code load.connection.password}
 * @param value the secret itself, which is only a part of the setting in the case of a URL
 */
public record LiteralSecret(Position position, String what, Secret value) {}
