version: "2"
linters:
  default: standard
  enable: [revive, unconvert, misspell, copyloopvar, nolintlint]
  settings:
    staticcheck:
      # Errors are whole sentences that people read.
      checks: [all, -ST1005]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: indent-error-flow
        - name: unused-parameter
        - name: var-naming
        - name: redefines-builtin-id
formatters:
  enable: [gofmt]
