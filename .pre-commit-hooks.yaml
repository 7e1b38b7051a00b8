- id: factdesk
  name: factdesk
  description: Holds a draft's quotes, numbers, claims, DOIs and links against the committed source cache
  entry: factdesk check
  args: [--offline]
  language: rust
  files: \.(md|mdx|markdown)$
  exclude: (^|/)(sources|source-cache)/
  require_serial: true
