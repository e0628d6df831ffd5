# The whole suite on the official images and VMs, fetched as a user's first run fetches them.
name: Live suite

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # The images at these addresses change in place.
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

concurrency:
  group: live-${{ github.ref }}
  cancel-in-progress: true

jobs:
  live:
    name: Pharo ${{ matrix.pharo }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        pharo: ["12", "13", "14"]
    defaults:
      run:
        shell: bash
    env:
      PHARO: ${{ matrix.pharo }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci

      - name: Download Pharo, and run the self-test
        run: node dist/pharo-agent.js doctor --self-test "$PHARO"

      # Without one, the live tests would be skipped and the job would pass.
      - name: Check that the tests find that Pharo
        id: found
        if: ${{ !cancelled() }}
        run: |
          node --import tsx --input-type=module -e "
            import { downloadedPharo } from './src/launcher/downloads.ts';
            const pharo = downloadedPharo();
            console.log(pharo);
            process.exit(pharo?.pharoVersion.startsWith(process.env.PHARO) ? 0 : 1);"

      # The same goes for the console's tests.
      - name: Check that the tests find a browser
        if: ${{ !cancelled() }}
        run: |
          node --import tsx --input-type=module -e "
            import { browserPath } from './test/console/browser.ts';
            console.log(browserPath);
            process.exit(browserPath ? 0 : 1);"

      - name: Run the suite
        if: ${{ !cancelled() && steps.found.outcome == 'success' }}
        run: npm test

      - name: Check the names that the bridge and the guide use against this image
        if: ${{ !cancelled() && steps.found.outcome == 'success' && runner.os == 'Linux' }}
        run: |
          agent() { node "$GITHUB_WORKSPACE/dist/pharo-agent.js" "$@"; }
          cp -r examples/shop "$RUNNER_TEMP/shop"
          (
            cd "$RUNNER_TEMP/shop"
            agent image add dev --template "$PHARO"
            agent sync --wait-for-mount
            agent image stop --no-save
          )
          npm run check:names -- "$RUNNER_TEMP/shop/.pharo-agent/mounts/dev/tonel"
