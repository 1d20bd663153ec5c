packages:
  - packages/*
  - apps/*
  - tests
  - tests/front-ends
  - tests/model-server
  - tests/tracers
  - bench
