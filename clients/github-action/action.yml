name: collolint
description: Find unusual English word pairs, and show them as annotations.

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: "."
  args:
    description: More options for `collolint check`, separated by spaces.
    default: ""
  sarif-file:
    description: Also write the findings to this file, for code scanning.
    default: ""
  context:
    description: Set to true to install the context extra and check with --context.
    default: "false"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    # Without -I, Python would import a venv.py from the repository that is being checked.
    - name: Install collolint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.context == 'true' && '[context]' || '' }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/collolint"
        cd "$GITHUB_ACTION_PATH/../.."
        "$RUNNER_TEMP/collolint/bin/pip" install --quiet ".$EXTRAS"

    # Inputs arrive as variables, so that the shell never reads them as code.
    - name: Check
      shell: bash
      env:
        CHECK_PATHS: ${{ inputs.paths }}
        CHECK_ARGS: ${{ inputs.args }} ${{ inputs.context == 'true' && '--context' || '' }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        paths=()
        while IFS= read -r path; do
          if [ -n "$path" ]; then paths+=("$path"); fi
        done <<< "${CHECK_PATHS:-.}"
        read -r -a command <<< "check ${CHECK_ARGS//$'\n'/ }"
        collolint="$RUNNER_TEMP/collolint/bin/collolint"
        status=0
        "$collolint" "${command[@]}" --format github -- "${paths[@]}" || status=$?
        if [ -n "$SARIF_FILE" ]; then
          "$collolint" "${command[@]}" --format sarif --exit-zero -- "${paths[@]}" > "$SARIF_FILE"
        fi
        exit "$status"
