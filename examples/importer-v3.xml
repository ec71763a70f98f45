<?xml version="1.0" encoding="UTF-8"?>
<!-- Norconex Importer 3: the document's own title if it has one, or else a generated one. -->
<importer>
  <postParseHandlers>
    <handler class="TitleGeneratorTagger" toField="title" onSet="optional" detectHeading="true"/>
  </postParseHandlers>
</importer>
