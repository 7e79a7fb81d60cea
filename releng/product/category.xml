<?xml version="1.0" encoding="UTF-8"?>
<site>
  <category-def name="millrace" label="Millrace"/>
  <feature id="io.millrace.studio.feature"><category name="millrace"/></feature>
  <feature id="io.millrace.components.feature"><category name="millrace"/></feature>
</site>
