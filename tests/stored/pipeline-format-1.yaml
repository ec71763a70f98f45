formatVersion: 1
handlers:
- handler:
    class: SaveDocumentTransformer
    label: "\u0023set($a = 1) ## $b $$!{c} $$$!{"
    saveDir: raw/$${x}
    escape: true
- handler:
    class: TextBetweenTransformer
    restrictTo:
    - class: TextCondition
      fieldMatcher: lang
      valueMatcher: fr
    - class: TextCondition
      fieldMatcher: lang
      valueMatcher: de
    - noneOf:
      - class: BlankCondition
    - class: ReferenceCondition
      valueMatcher: {}
    - anyOf: []
    operations:
    - startMatcher: " no\r\n\t"
      endMatcher: '007'
      toField: 'null'
      overlap: true
    - startMatcher:
        pattern: (?ix)a . b
        method: regex
        dialect: python
      endMatcher:
        pattern: (?V1)(?f)\p{Lu}
        method: regex
        dialect: python
      toField: "é\L\N"
      overlap: false
    - startMatcher: ''
      endMatcher:
        pattern: $$${
        method: csv
        trim: true
      fieldMatcher: '~'
      first: true
      overlap: false
- handler:
    class: DefaultParser
    sourceCharset: iso8859-1
- ifNot:
    restrictTo:
    - class: TextCondition
      fieldMatcher: a
      valueMatcher: b
    condition:
      allOf:
      - anyOf:
        - class: ReferenceCondition
          valueMatcher: x
        - anyOf: []
      - class: TextCondition
        fieldMatcher: f
        valueMatcher: {}
      label: all
    then:
    - handler:
        class: TitleGeneratorTransformer
        strategy: phrase
        titleMaxLength: -1
        splitter:
          language: de
          abbreviations:
          - abk
    else:
    - if:
        condition:
          class: BlankCondition
          fieldMatcher: t
          matchAnyBlank: true
