# Keeps a copy of each document, and stores its main text and its title.
handlers:
  - handler:
      class: SaveDocumentTransformer
      saveDir: ${saveDir|'raw'}
      pathToField: file.path
  - handler:
      class: DefaultParser
      mainContent: true
  - handler:
      class: TitleGeneratorTransformer
      toField: title
      detectHeading: true
