# Copy this to .github/workflows/ in your fork. docs/deploy.md says which variables and secret it needs.
name: deploy

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: deploy

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # A test runs the latest release's command, which it takes from the history.
      - run: bash .ci/run

  deploy:
    needs: check
    runs-on: ubuntu-latest
    environment: production
    permissions:
      contents: read
      id-token: write
    env:
      ROUNDKEEPER_OPERATOR_TOKEN: ${{ secrets.OPERATOR_TOKEN }}
    steps:
      - uses: actions/checkout@v5
      # Built first, so that no package is installed while the job holds credentials.
      - run: make .venv/.local build
      - uses: aws-actions/configure-aws-credentials@v5
        with:
          role-to-assume: ${{ vars.PIPELINE_ROLE }}
          aws-region: ${{ vars.AWS_REGION }}
      - id: deploy
        run: >-
          .venv/bin/python infra/deploy.py
          --stack "${{ vars.STACK || 'roundkeeper' }}"
          --role "${{ vars.STACK_ROLE }}"
          --bucket "${{ vars.BUNDLES }}"
          "PermissionsBoundaryArn=${{ vars.BOUNDARY }}"
      - run: .venv/bin/roundkeeper doctor "${{ steps.deploy.outputs.url }}"
