# Checks, tests and packages the jobs. Set the repository's variable MILLRACE_ARCHIVE_URL to
# wherever you keep millrace-@version@.tar.gz.
name: jobs
on: [push, pull_request]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Install Millrace
        shell: bash
        env:
          ARCHIVE: ${{ vars.MILLRACE_ARCHIVE_URL }}
        run: |
          mkdir "$RUNNER_TEMP/millrace"
          curl -fsSL "${ARCHIVE:?set the variable MILLRACE_ARCHIVE_URL}" |
            tar -xz --strip-components=1 -C "$RUNNER_TEMP/millrace"
          echo "MILLRACE_HOME=$RUNNER_TEMP/millrace" >>"$GITHUB_ENV"
      - run: mvn -B verify
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: jobs
          path: |
            target/jobs/
            target/millrace-reports/
