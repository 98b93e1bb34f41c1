- id: collolint
  name: collolint
  description: Find unusual English word pairs in documents, comments and docstrings.
  entry: collolint check --force-exclude
  language: python
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true # One process already uses every core.
  minimum_pre_commit_version: 3.2.0

- id: collolint-commit-msg
  name: collolint (commit message)
  description: Find unusual English word pairs in the commit message.
  entry: collolint check
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
