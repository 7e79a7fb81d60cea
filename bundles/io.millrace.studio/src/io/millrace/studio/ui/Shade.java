package io.millrace.studio.ui;

import org.eclipse.swt.graphics.Color;

/** The studio's colours, for what it draws itself. Ask at every paint: the theme may change. */
public enum Shade {
  SURFACE(0xffffff, 0x22252b),
  PANEL(0xf3f5f8, 0x1a1c21),
  CANVAS(0xfafbfc, 0x1c1e23),
  GRID(0xd9dde5, 0x32363f),
  BORDER(0xdde1e8, 0x363b45),
  FRAME(0xf0f4fb, 0x242932),
  FRAME_BORDER(0xd5deee, 0x353d4c),
  TEXT(0x1d2433, 0xe4e7ec),
  MUTED(0x667085, 0x98a2b3),
  LINE(0x8591a5, 0x7c889c),
  ACCENT(0x2563eb, 0x5b9bff),
  ACCENT_SOFT(0xe3edff, 0x263856),
  ERROR(0xd92d36, 0xff7079),
  ERROR_SOFT(0xfdecec, 0x45272b),
  WARNING(0xb86e00, 0xf0b24a),
  SUCCESS(0x16894f, 0x4cc98a),
  VIOLET(0x7348e8, 0xb39bff),
  NOTE(0xfff6d6, 0x3d3722),
  NOTE_BORDER(0xecd98f, 0x6b5e2e);

  private final int light;
  private final int dark;

  Shade(int light, int dark) {
    this.light = light;
    this.dark = dark;
  }

  /** The colour in the current theme. It needs no disposal. */
  public Color color() {
    int rgb = Look.isDark() ? dark : light;
    return new Color(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
  }
}
