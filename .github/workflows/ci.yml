name: CI

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    name: Checks and tests on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  play:
    name: Both games on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    env:
      HOLOTABLE_HOME: ${{ github.workspace }}/ci-home
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install
        run: python -m pip install .
      - name: Play both games, taking every suggestion
        # The answers are in a file, since `yes` would fail the step when its pipe closed.
        run: |
          python -c "print('\n' * 2000)" > answers.txt
          holotable play defi --players "Zoé,bot:padawan" --seed hoth --plain < answers.txt
          holotable play path --players "Zoé,bot:padawan" --seed hoth --plain < answers.txt
      - name: Audit them
        run: holotable audit "$HOLOTABLE_HOME/games" --json | tee audit.json
      - name: Check that both were finished
        # Quitting is no error and an unfinished game passes its audit, so the steps above can't tell.
        shell: python
        run: |
          import json
          import sys

          with open("audit.json") as file:
              finished = sorted(report["game"] for report in json.load(file) if report["finished"])
          if finished != ["defi", "path"]:
              sys.exit(f"Both games should be finished, but the finished games are {finished}.")
