<importer formatVersion="1">
  <handlers>
    <handler class="SaveDocumentTransformer" label="&#35;set($a = 1) ## $b $$!{c} $$$!{" saveDir="raw/$${x}" escape="true" />
    <handler class="TextBetweenTransformer">
      <restrictTo class="TextCondition">
        <fieldMatcher pattern="lang" />
        <valueMatcher pattern="fr" />
      </restrictTo>
      <restrictTo class="TextCondition">
        <fieldMatcher pattern="lang" />
        <valueMatcher pattern="de" />
      </restrictTo>
      <restrictTo>
        <noneOf>
          <condition class="BlankCondition" />
        </noneOf>
      </restrictTo>
      <restrictTo class="ReferenceCondition">
        <valueMatcher />
      </restrictTo>
      <restrictTo>
        <anyOf />
      </restrictTo>
      <operations>
        <op toField="null" overlap="true">
          <startMatcher pattern=" no&#13;&#10;&#09;" />
          <endMatcher pattern="007" />
        </op>
        <op toField="é " overlap="false">
          <startMatcher pattern="(?ix)a . b" method="regex" dialect="python" />
          <endMatcher pattern="(?V1)(?f)\p{Lu}" method="regex" dialect="python" />
        </op>
        <op first="true" overlap="false">
          <startMatcher pattern="" />
          <endMatcher pattern="$$${" method="csv" trim="true" />
          <fieldMatcher pattern="~" />
        </op>
      </operations>
    </handler>
    <handler class="DefaultParser" sourceCharset="iso8859-1" />
    <ifNot>
      <restrictTo class="TextCondition">
        <fieldMatcher pattern="a" />
        <valueMatcher pattern="b" />
      </restrictTo>
      <condition label="all">
        <allOf>
          <condition>
            <anyOf>
              <condition class="ReferenceCondition">
                <valueMatcher pattern="x" />
              </condition>
              <condition>
                <anyOf />
              </condition>
            </anyOf>
          </condition>
          <condition class="TextCondition">
            <fieldMatcher pattern="f" />
            <valueMatcher />
          </condition>
        </allOf>
      </condition>
      <then>
        <handler class="TitleGeneratorTransformer" strategy="phrase" titleMaxLength="-1">
          <splitter language="de">
            <abbreviations>
              <abbreviation>abk</abbreviation>
            </abbreviations>
          </splitter>
        </handler>
      </then>
      <else>
        <if>
          <condition class="BlankCondition" matchAnyBlank="true">
            <fieldMatcher pattern="t" />
          </condition>
        </if>
      </else>
    </ifNot>
  </handlers>
</importer>
