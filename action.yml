name: toolvet
description: Scan MCP tool lists, client configs, skills and instruction files, or verify them against a lockfile
branding:
  icon: shield
  color: blue

inputs:
  command:
    description: "`scan` or `verify`."
    default: scan
  paths:
    description: Files and folders, one a line, from the root of the repository. The default is all of it.
  config:
    description: A client config, such as `.mcp.json`, in place of `paths`.
  start-servers:
    description: "`true` starts the servers of `config` to read their tools. That runs whatever the pull request names, in a sandbox."
    default: "false"
  lock:
    description: The lockfile that `verify` uses. Edits to it are shown in the job summary.
    default: toolvet.lock
  settings:
    description: The settings file. It is read from the base commit, as are the packs and baseline that it names.
    default: toolvet.toml
  baseline:
    description: A baseline for `scan`, read from the base commit, in place of the one in the settings.
  fail-on:
    description: The mildest severity that fails the job, or `never`, in place of the one in the settings.
  deep:
    description: "`true` adds the encoder's second opinion, and downloads its model (91 MB) from Hugging Face."
    default: "false"
  upload-sarif:
    description: "`true` sends the results to code scanning, which needs `security-events: write`."
    default: "true"
  category:
    description: The code scanning category. Give each use of the action in a repository its own.
    default: toolvet
  version:
    description: A release to download, such as `v0.1.0`. Without one, toolvet is built from the action's own source.

outputs:
  status:
    description: "toolvet's exit status: 0 passed, 1 findings or drift, 2 something could not be checked."
    value: ${{ steps.run.outputs.status }}
  sarif-file:
    description: The path of the SARIF report.
    value: ${{ steps.run.outputs.sarif-file }}

# Inputs reach the scripts as variables, never as script text.
runs:
  using: composite
  steps:
    - name: Install toolvet
      shell: bash
      # Not the workspace, where a pull request's .cargo/config.toml or rust-toolchain.toml would steer the build.
      working-directory: ${{ github.action_path }}
      run: bash action/install.sh
      env:
        INPUT_VERSION: ${{ inputs.version }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        GH_TOKEN: ${{ inputs.version && github.token }}

    - name: Run toolvet
      id: run
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
      env:
        BASE_COMMIT: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.sha }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_START_SERVERS: ${{ inputs.start-servers }}
        INPUT_LOCK: ${{ inputs.lock }}
        INPUT_SETTINGS: ${{ inputs.settings }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_DEEP: ${{ inputs.deep }}

    - name: Upload to code scanning
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.run.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.run.outputs.sarif-file }}
        category: ${{ inputs.category }}
