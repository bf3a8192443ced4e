import sys

from billiards_vr.cli import main

if __name__ == "__main__":
    sys.exit(main())
