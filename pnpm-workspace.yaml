packages:
  - packages/*
  - apps/*
  - tests
  - tests/model-server
  - tests/tracers
  - bench
