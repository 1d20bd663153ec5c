packages:
  - packages/*
  - apps/*
  - tests
  - tests/model-server
  - bench
