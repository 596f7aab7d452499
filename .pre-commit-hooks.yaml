- id: paperfoe-check
  name: paperfoe check
  description: Find mistakes in every pack.
  entry: paperfoe check .
  language: python
  files: \.(rules|csv|tsv|ya?ml|json)$
  pass_filenames: false

- id: paperfoe-test
  name: paperfoe test
  description: Run the examples of every pack.
  entry: paperfoe test .
  language: python
  files: \.(rules|csv|tsv|ya?ml|json)$
  pass_filenames: false

- id: paperfoe-fmt
  name: paperfoe fmt
  description: Lay out the changed rule files.
  entry: paperfoe fmt
  language: python
  files: \.rules$
