version: "2"

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - makezero
    - misspell
    - nilnesserr
    - nolintlint
    - reassign
    - unconvert
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      # Unchecked errors of Close, Flush and printing.
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
