from mlviz.cli import main

raise SystemExit(main())
