packages:
  - packages/*
  - apps/*
  - tests
  - bench
