#!/usr/bin/env python
from tokenflip_site.cli import main

if __name__ == "__main__":
    main()
