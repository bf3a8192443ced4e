# The tests that need no display, in the environment that Windows and macOS users install.
name: Headless tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash -el {0} # a login shell activates the environment
    steps:
      - uses: actions/checkout@v4
      - name: Install the libGL that pyopenxr loads
        if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq libgl1
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - run: python -m pip install --group dev
      - run: python -m pytest -m "not display"
