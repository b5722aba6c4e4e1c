import sys
from pathlib import Path

# The scripts in figures/ belong to the repository, and are not installed.
sys.path.append(str(Path(__file__).parents[2]))
