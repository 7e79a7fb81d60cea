<?xml version="1.0" encoding="UTF-8"?>
<site>
  <category-def name="millrace" label="Millrace"/>
  <feature id="io.millrace.studio.feature"><category name="millrace"/></feature>
  <feature id="io.millrace.components.core.feature"><category name="millrace"/></feature>
  <feature id="io.millrace.components.file.feature"><category name="millrace"/></feature>
  <feature id="io.millrace.components.jdbc.feature"><category name="millrace"/></feature>
  <feature id="io.millrace.components.ojai.feature"><category name="millrace"/></feature>
</site>
