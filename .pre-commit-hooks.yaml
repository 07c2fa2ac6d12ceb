- id: normark
  name: normark check
  description: Check that generated code, mirrors, regions and fixtures agree with the Markdown rules
  language: node
  entry: normark check --staged
  # A deleted document or an edited source file can cause drift too, so no list of files would be enough.
  always_run: true
  pass_filenames: false
