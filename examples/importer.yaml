# Keeps a copy of each page, takes its own title, and generates a title where there is none.
handlers:
  - handler:
      class: SaveDocumentTransformer
      saveDir: ${saveDir|'raw'}
      pathToField: file.path
  - handler:
      class: TextBetweenTransformer
      operations:
        - {toField: title, startMatcher: <title>, endMatcher: </title>, first: true, clean: true}
  - handler:
      class: DefaultParser
  - handler:
      class: TitleGeneratorTransformer
      fromField: dc:title
      toField: title
      onSet: optional
  - handler:
      class: TitleGeneratorTransformer
      toField: title
      onSet: optional
      detectHeading: true
