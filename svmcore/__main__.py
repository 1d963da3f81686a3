"""`python -m svmcore` is the `svmcore` command."""

from svmteach.cli import main

raise SystemExit(main())
