package io.millrace.studio.diagram;

/** Something on the canvas that can be selected. It stays equal to itself across edits. */
public sealed interface Item permits Item.Component, Item.NoteAt, Edge {
  record Component(String id) implements Item {}

  record NoteAt(int index) implements Item {}
}
