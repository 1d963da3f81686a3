"""`python -m svmteach` is the `svmcore` command."""

from .cli import main

raise SystemExit(main())
