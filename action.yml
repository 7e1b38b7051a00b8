name: factdesk
description: Holds drafts' quotes, numbers, claims, DOIs and links against evidence
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Drafts and folders, one a line
    required: true
  arguments:
    description: More arguments for `factdesk check`, such as --offline
    default: ""
  rules-from:
    description: Where the config, overrides and baseline of a pull request come from, `base` or `head`
    default: base
  baseline:
    description: An earlier audit's JSON, so that only what is new or worse fails
    default: ""
  sarif:
    description: A file to write SARIF to
    default: ""
  install:
    description: Build factdesk from this action's source. With `false`, it must be on the PATH
    default: "true"

runs:
  using: composite
  steps:
    - name: Install factdesk
      if: inputs.install == 'true'
      shell: bash
      # Not in the workspace, where a pull request could configure cargo.
      working-directory: ${{ runner.temp }}
      run: |
        cargo install --locked --path "$GITHUB_ACTION_PATH" --root factdesk
        echo "$PWD/factdesk/bin" >> "$GITHUB_PATH"
    - name: Check the drafts
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGUMENTS: ${{ inputs.arguments }}
        RULES_FROM: ${{ inputs.rules-from }}
        BASELINE: ${{ inputs.baseline }}
        SARIF: ${{ inputs.sarif }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      run: bash "$GITHUB_ACTION_PATH/action.sh"
